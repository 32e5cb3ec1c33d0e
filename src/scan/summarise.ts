import { byText, unique } from "../core/collections.js";
import { EXIT } from "../core/errors.js";
import type { Recogniser } from "../secrets/recogniser.js";
import { type Baseline, isAccepted } from "./baseline.js";
import { SOME_FOLDER } from "./knowledge.js";
import type { Entry } from "./ledger.js";
import { isFlow, type LogLine, REACHES, rankOf, type ScannedSecret, type ScanResult } from "./result.js";
import type { Scanner } from "./scanner.js";
import { withoutValues } from "./without-values.js";

/** What the scanner found, with no value in it. This is the only way out for anything that a log said. */
export function summarise(scanner: Scanner, recogniser: Recogniser): Omit<ScanResult, "exitStatus"> {
  const { ledger, faults, unknownFiles, unknownRecords, logs, calls } = scanner;
  const entries = [...ledger.entries.values()];
  const build = (clean: (text: string) => string) => ({
    secrets: entries.filter((entry) => entry.logs.size > 0).map((entry) => described(entry, clean)),
    faults: faults.map((fault) => ({ ...fault, file: clean(fault.file) })),
    unknownFiles: unknownFiles.map(clean),
    unknownRecords: [...unknownRecords].map(([type, count]) => ({ type: clean(type), count })),
  });
  // It is built once to learn which texts it holds, so that they can all be cleaned together.
  const texts = new Set<string>();
  build((text) => {
    texts.add(text);
    return text;
  });
  const cleaned = withoutValues(
    [...texts],
    entries.flatMap(({ secret }) => (secret.value ? [secret] : [])),
    recogniser,
  );
  const result = build((text) =>
    (cleaned.get(text) ?? "").replace(`:${SOME_FOLDER}/`, ":").replace(`:${SOME_FOLDER}`, ":.").replace(":/~", ":~"),
  );
  return { isComplete: faults.length + unknownFiles.length === 0, logs, calls, ...result };
}

function described(entry: Entry, clean: (text: string) => string): ScannedSecret {
  const located = (lines: LogLine[]) => lines.map(({ file, line }) => ({ file: clean(file), line }));
  const hasNoOrigin = entry.mayBeMadeUp && entry.sources.every((source) => entry.flows.has(source));
  const flows = [...entry.flows.values()]
    .map((flow) => (hasNoOrigin && flow.reach === "stored" ? { ...flow, reach: "unclear" as const } : flow))
    .sort((a, b) => rankOf(a.reach) - rankOf(b.reach))
    .map(({ reach, to, tool, encodings, calls, at }) => ({
      reach,
      to: clean(to),
      tool: clean(tool),
      encodings: encodings.map(clean),
      calls,
      at: located(at),
      isNew: isFlow(reach),
    }));
  // Reading a copy back does not make it a source.
  const origins = entry.sources.filter((source, index) => index === 0 || !entry.flows.has(source));
  return {
    id: entry.id,
    name: clean(entry.secret.id),
    class: entry.class,
    sources: unique(origins.map(clean)),
    reachedProvider: entry.reachedProvider,
    logs: entry.logs.size,
    at: located(entry.at),
    status: "new",
    flows: flows.filter(({ reach }) => isFlow(reach)),
    unclear: flows.filter(({ reach }) => reach === "unclear"),
    harmless: flows.filter(({ reach }) => rankOf(reach) > rankOf("unclear")),
  };
}

/** Marks what a baseline has, puts the worst first, and gives the exit status. */
export function judged(found: Omit<ScanResult, "exitStatus">, baseline: Baseline, failsOnRead: boolean): ScanResult {
  const secrets = found.secrets.map((secret): ScannedSecret => {
    const known = baseline.get(secret.id);
    const flows = secret.flows.map((flow) => ({ ...flow, isNew: !isAccepted(secret, flow, known) }));
    const isRotated = known?.rotated && !flows.some(({ isNew }) => isNew);
    return { ...secret, flows, status: isRotated ? "rotated" : known ? "known" : "new" };
  });
  const rank = (secret: ScannedSecret) => {
    const worst = secret.flows.find(({ isNew }) => isNew);
    if (worst) return rankOf(worst.reach);
    return REACHES.length + (secret.status === "new" ? 0 : 2) + Number(!secret.reachedProvider);
  };
  secrets.sort(
    (a, b) =>
      rank(a) - rank(b) || Number(a.class === "personal") - Number(b.class === "personal") || byText(a.name, b.name),
  );
  const fails = secrets.some((secret) => secret.flows.some(({ isNew }) => isNew) || (failsOnRead && isNewRead(secret)));
  return { exitStatus: fails ? EXIT.failed : found.isComplete ? EXIT.done : EXIT.incomplete, ...found, secrets };
}

export const isNewRead = ({ status, reachedProvider }: ScannedSecret) => status === "new" && reachedProvider;
