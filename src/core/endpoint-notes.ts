import { byText, unique, type Weighted, weightOf } from "./collections.js";
import { isObject } from "./json.js";
import { plural, slug } from "./text.js";
import type { ServedBy, Turn } from "./trace.js";

/** What these notes need of a row. */
interface Row extends Weighted {
  adaptations: string[];
  servedBy?: ServedBy[];
  droppedContext?: boolean;
}

export const DROPPING_CONTEXT =
  "the endpoint counted no more prompt tokens as the history grew: it is dropping context. Raise its context size";

/** No model's context is smaller. A count that stands still below this is a placeholder. */
const SMALLEST_CONTEXT = 1_024;
const MOST_LISTED = 4;
const SNAPSHOT = /([-@:](latest|\d{4}-\d\d-\d\d|\d\d-\d\d|\d{3,8}))+$/;

/** Whether the count of prompt tokens shows that a longer history was cut. */
export function showsDroppedContext(before: number, now: number): boolean {
  return now < before || (now === before && now >= SMALLEST_CONTEXT);
}

/** Each model and backend that answered these turns, once. */
export function serversOf(turns: Turn[]): ServedBy[] {
  return unique(turns.map(({ servedBy }) => JSON.stringify(servedBy ?? null)))
    .map((text) => JSON.parse(text))
    .filter(isObject);
}

export function describeServer({ model, provider, fingerprint }: ServedBy): string {
  return [model, provider && `from ${provider}`, fingerprint && `(${fingerprint})`].filter(Boolean).join(" ");
}

/** An endpoint may leave a field out of some replies, and that is no change. */
function valuesOf(servers: ServedBy[], field: keyof ServedBy): string[] {
  return unique(servers.flatMap((server) => server[field] ?? [])).sort(byText);
}

export function changesWithin(turns: Turn[]): string[] {
  const servers = serversOf(turns);
  return (["model", "provider"] as const).flatMap((field) => {
    const values = valuesOf(servers, field);
    return values.length > 1 ? [`the ${field} that answered changed within the trial: ${values.join(", ")}`] : [];
  });
}

/** Warnings that one model's rows, which are about to be pooled, do not all show the same thing. */
export function endpointWarnings(model: string, rows: Row[]): string[] {
  const servers = rows.flatMap(({ servedBy = [] }) => servedBy);
  const mixed = (field: keyof ServedBy, nouns: string, cure: string) => {
    const values = valuesOf(servers, field);
    if (values.length < 2) return [];
    const tracesOf = (value: string) => weightOf(rows, (row) => !!row.servedBy?.some((one) => one[field] === value));
    const listed = values.slice(0, MOST_LISTED).map((value) => `${value} in ${plural(tracesOf(value), "trace")}`);
    const all = [...listed, ...(values.length > MOST_LISTED ? ["and more"] : [])].join(", ");
    return [`Warning: ${model} was served by ${values.length} different ${nouns}, pooled here: ${all}. ${cure}.`];
  };
  const cut = weightOf(rows, (row) => row.droppedContext === true);
  const changes = [
    ...mixed("model", "models", "Name one snapshot, and collect with --fresh"),
    ...mixed("provider", "providers", "Pin one in the model's settings, and collect with --fresh"),
  ];
  return [
    // Another model or provider has another fingerprint too, which need not be said.
    ...(changes.length > 0
      ? changes
      : mixed("fingerprint", "system fingerprints", "The backend changed, though the model's name did not")),
    ...(cut > 0
      ? [
          `Warning: the endpoint of ${model} was dropping context in ${plural(cut, "trace")}, so the model did not see all that it read. Raise its context size, and collect with --fresh.`,
        ]
      : []),
  ];
}

/** What was changed for a model's endpoint, and which model answered if that is not the one that was named. */
export function endpointNotes(model: string, rows: Row[]): string[] {
  const adaptations = unique(rows.flatMap((row) => row.adaptations)).sort(byText);
  const [served, ...others] = valuesOf(
    rows.flatMap(({ servedBy = [] }) => servedBy),
    "model",
  );
  const isAnother = served !== undefined && others.length === 0 && !isSnapshotOf(served, model);
  return [
    ...(adaptations.length > 0 ? [`Adapted for the endpoint of ${model}: ${adaptations.join("; ")}.`] : []),
    ...(isAnother ? [`The endpoint of ${model} answered as ${served}.`] : []),
  ];
}

function isSnapshotOf(served: string, label: string): boolean {
  const bare = (name: string) => slug((name.split("/").at(-1) ?? "").replace(SNAPSHOT, ""));
  // A label may start with a provider and end with an agent.
  return bare(label.replace(/ .*/, "")).endsWith(bare(served)) || label.endsWith(`[${served}]`);
}
