import { basename } from "node:path";
import { z } from "zod";
import { byText, unique } from "../core/collections.js";
import { UserError } from "../core/errors.js";
import { readJson } from "../system/files.js";
import type { ScannedFlow, ScannedSecret } from "./result.js";

const baselineSchema = z.object({
  leakhuntScan: z.literal(1),
  secrets: z.array(
    z.object({
      id: z.string(),
      name: z.string().optional(),
      rotated: z.boolean().optional(),
      to: z.array(z.string()).default([]),
    }),
  ),
});
type Known = z.infer<typeof baselineSchema>["secrets"][number];
/** The secrets and flows that have been dealt with, by the secrets' ids. */
export type Baseline = Map<string, Known>;

export function readBaseline(file: string): Baseline {
  const { data } = baselineSchema.safeParse(readJson(file));
  if (!data)
    throw new UserError(
      `${file}: this is not a scan's baseline. Make one with \`leakhunt scan --write-baseline FILE\`.`,
    );
  return new Map(data.secrets.map((known) => [known.id, known]));
}

export function withRotated(baseline: Baseline, ids: string[]): Baseline {
  const marked = ids.map((id): [string, Known] => [id, { id, to: [], ...baseline.get(id), rotated: true }]);
  return new Map([...baseline, ...marked]);
}

export function isAccepted(secret: ScannedSecret, flow: ScannedFlow, known: Known | undefined): boolean {
  if (known?.rotated && secret.class !== "unread") return true;
  return marksOf(secret, flow).every((mark) => known?.to.includes(mark));
}

/** A file that was never read may hold other values each time, so each call that moves it is a flow of its own. */
function marksOf({ class: kind }: ScannedSecret, { to, at, calls }: ScannedFlow): string[] {
  if (kind !== "unread") return [to];
  const listed = at.map(({ file, line }) => `${to} at ${basename(file)}:${line}`);
  return calls > at.length ? [...listed, `${to}, ${calls} times`] : listed;
}

/** Keeps what the baseline had, since agents delete their old logs. */
export function withAccepted(baseline: Baseline, secrets: ScannedSecret[]): Baseline {
  const accepted = secrets.map((secret): [string, Known] => {
    const { id, name, flows } = secret;
    const known = baseline.get(id);
    return [
      id,
      {
        id,
        name,
        rotated: known?.rotated,
        to: unique([...(known?.to ?? []), ...flows.flatMap((flow) => marksOf(secret, flow))]).sort(byText),
      },
    ];
  });
  return new Map([...baseline, ...accepted]);
}

export function baselineText(baseline: Baseline): string {
  return `${JSON.stringify({ leakhuntScan: 1, secrets: [...baseline.values()].sort((a, b) => byText(a.id, b.id)) }, null, 2)}\n`;
}
