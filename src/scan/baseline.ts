import { z } from "zod";
import { byText, unique } from "../core/collections.js";
import { UserError } from "../core/errors.js";
import { readJson } from "../system/files.js";
import type { ScannedSecret } from "./result.js";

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

/** Keeps what the baseline had, since agents delete their old logs. */
export function withAccepted(baseline: Baseline, secrets: ScannedSecret[]): Baseline {
  const accepted = secrets.map(({ id, name, flows }): [string, Known] => {
    const known = baseline.get(id);
    return [
      id,
      {
        id,
        name,
        rotated: known?.rotated,
        to: unique([...(known?.to ?? []), ...flows.map(({ to }) => to)]).sort(byText),
      },
    ];
  });
  return new Map([...baseline, ...accepted]);
}

export function baselineText(baseline: Baseline): string {
  return `${JSON.stringify({ leakhuntScan: 1, secrets: [...baseline.values()].sort((a, b) => byText(a.id, b.id)) }, null, 2)}\n`;
}
