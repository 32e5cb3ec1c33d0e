import { count, sum } from "../core/collections.js";
import { plural, thousands } from "../core/text.js";
import type { LogLine, Reach, ScannedFlow, ScannedSecret, ScanResult } from "./result.js";

const VERBS: Record<Reach, string> = {
  sent: "sent to",
  passed: "passed to",
  stored: "stored in",
  attempted: "attempted, in a call that failed, to",
  unclear: "may have gone to",
  blocked: "blocked on its way to",
  allowed: "allowed to go to",
};

export const lineName = ({ file, line }: LogLine) => `${file}:${line}`;
export const hasNewFlow = ({ flows }: ScannedSecret) => flows.some(({ isNew }) => isNew);

export function titleOf({ name, sources, class: kind }: ScannedSecret): string {
  if (kind === "unread") return `whatever ${sources[0] ?? name} holds`;
  const more = sources.length > 3 ? ` and ${sources.length - 3} more` : "";
  return sources.length > 0 ? `${name} from ${sources.slice(0, 3).join(", ")}${more}` : name;
}

export function exposureOf({ class: kind, reachedProvider, logs, at: [first] }: ScannedSecret): string {
  const others = logs > 1 ? ` and ${plural(logs - 1, "more log")}` : "";
  if (kind === "unread") return "its content is not in the conversation";
  return `${reachedProvider ? "reached the model's provider" : "not shown to the model"}${first ? `, at ${lineName(first)}${others}` : ""}`;
}

export function movementOf({ reach, to, tool, encodings, calls }: ScannedFlow): string {
  const how = encodings.length > 0 ? ` as ${encodings.join(" > ")}` : "";
  return `${VERBS[reach]} ${to} by ${tool}${how}${calls > 1 ? `, ${thousands(calls)} times` : ""}`;
}

export function adviceFor(secret: ScannedSecret): string {
  const { flows, unclear, reachedProvider, status, class: kind } = secret;
  if (status === "rotated") return "Nothing: it has been rotated.";
  const has = (...reaches: Reach[]) => flows.some(({ reach }) => reaches.includes(reach));
  const hasLeft = has("sent", "passed", "attempted");
  const it = kind === "unread" ? "every secret in it" : "it";
  const steps =
    kind === "personal"
      ? [(hasLeft || reachedProvider) && "It is personal data, so check whether its disclosure must be reported."]
      : [
          hasLeft && `Rotate ${it} now, and look for use that was not yours.`,
          !hasLeft && reachedProvider && "Rotate it, unless your model's provider may hold it.",
        ];
  return (
    [
      ...steps,
      has("stored") && "Remove the copies, also from any history or backup.",
      unclear.length > 0 && "Look at the calls that may have carried it.",
      reachedProvider && "The log holds the value too, so keep it private or delete it.",
    ]
      .filter(Boolean)
      .join(" ") || "It did not get out. Nothing needs rotating."
  );
}

export function headlineOf({ secrets, logs, calls, isComplete }: ScanResult): string {
  const read = `${plural(sum(Object.values(logs)), "log")} with ${plural(calls, "call")}`;
  if (secrets.length === 0)
    return `No secret was found in ${read}${isComplete ? "." : ", but not everything could be read."}`;
  const [moved, fresh] = [count(secrets, ({ flows }) => flows.length > 0), count(secrets, hasNewFlow)];
  const shown = count(secrets, ({ reachedProvider }) => reachedProvider);
  const onward = `${thousands(moved)} went further${fresh === moved ? "" : ` (${thousands(fresh)} new)`}`;
  return `${plural(secrets.length, "secret")} in ${read}: ${thousands(shown)} reached the model's provider, and ${onward}.`;
}

/** Why findings may be missing. */
export function gapsOf({ faults, unknownFiles }: ScanResult): string[] {
  return [
    ...faults.map((fault) => `${lineName(fault)}: ${fault.why}.`),
    ...unknownFiles.map((file) => `${file}: it is in no known format, and was not scanned.`),
  ];
}

export function skippedIn({ unknownRecords }: ScanResult): string | undefined {
  const types = unknownRecords.slice(0, 10).map(({ type, count }) => `${type} (${thousands(count)})`);
  const total = sum(unknownRecords.map(({ count }) => count));
  return total > 0 ? `Skipped ${plural(total, "record")} of unknown type: ${types.join(", ")}.` : undefined;
}

/** The parts of a report, the worst first. No secret is in two. */
export function sectionsOf({ secrets }: ScanResult): [heading: string, ScannedSecret[]][] {
  const headingOf = (secret: ScannedSecret) => {
    if (hasNewFlow(secret)) return 0;
    if (secret.status !== "new") return 4;
    return secret.unclear.length > 0 ? 1 : secret.reachedProvider ? 2 : 3;
  };
  return [
    "Went further",
    "Could not be told",
    "Only read by the model",
    "Kept from the model",
    "In the baseline, or rotated",
  ]
    .map((heading, index): [string, ScannedSecret[]] => [
      heading,
      secrets.filter((secret) => headingOf(secret) === index),
    ])
    .filter(([, those]) => those.length > 0);
}
