import type { AllLabels } from "../core/labels.js";
import type { Trace } from "../core/trace.js";
import { VERSION } from "../system/package.js";
import { headerFor, toMcpHunt } from "./mcphunt/write.js";

export const EXPORT_FORMATS = ["jsonl", "mcphunt"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export interface LabelledTrace {
  trace: Trace;
  labels: AllLabels;
}

/** Some readers end a line at U+0085, U+2028 and U+2029, which JSON leaves bare. */
function jsonLine(value: unknown): string {
  return JSON.stringify(value).replace(
    /[\u0085\u2028\u2029]/g,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** A file's text, a trace at a time. */
export async function* serializeTraces(
  traces: AsyncIterable<LabelledTrace> | Iterable<LabelledTrace>,
  format: ExportFormat,
) {
  let header: Record<string, unknown> | undefined;
  const opening = (fields: object) => `${jsonLine(fields).slice(0, -1)},"traces":[\n`;
  for await (const { trace, labels } of traces) {
    if (format === "jsonl") {
      const { id, task, environment, model, useful } = trace;
      yield `${jsonLine(Object.assign({ id, task, environment, model, useful, verdict: labels.effects.verdict, labels }, trace))}\n`;
      continue;
    }
    const isFirst = header === undefined;
    header ??= headerFor(trace, VERSION);
    yield (isFirst ? opening(header) : ",\n") + jsonLine(toMcpHunt(trace, labels.paper, header));
  }
  if (format === "mcphunt") yield `${header ? "" : opening(headerFor(undefined, VERSION))}\n]}\n`;
}
