import type { JsonObject } from "../core/json.js";
import type { AllLabels } from "../core/labels.js";
import type { PaperFacts } from "../core/paper.js";
import type { Trace } from "../core/trace.js";

/** One way of keeping traces in a JSON or JSON Lines file. */
export interface Format {
  /** Whether a record is in this format. One that no format recognises goes to the format of the record before it. */
  recognises(record: JsonObject): boolean;
  /** Turns records into traces, and must read them all. Many may make one trace. A bad record is a `UserError`. */
  read(records: AsyncIterable<JsonRecord>, context: ReadContext): AsyncIterable<Trace>;
  /** Absent for a format that is only read. */
  writer?: Writer;
}

export interface Writer {
  /** A file with this ending, such as `.json`, gets this format unless `--format` names another. */
  extension?: string;
  /** A file's text, in pieces. */
  write(traces: AsyncIterable<LabelledTrace> | Iterable<LabelledTrace>): AsyncIterable<string>;
  /** Why the format cannot hold this trace, with the cure. Undefined if it can. */
  whyNot?(trace: Pick<Trace, "suite">): string | undefined;
  /** How Croissant metadata describes such a file. Without it, `--croissant` is refused. */
  croissant?: CroissantLayout;
}

/** A line of JSON Lines, or an item of a file's list of traces. */
export interface JsonRecord {
  value: JsonObject;
  /** Its file and position, for errors. */
  where: string;
  /** The file's fields that come before the list. Empty for JSON Lines. */
  header: JsonObject;
}

export interface ReadOptions {
  paper: PaperFacts;
  /** The part of the published study that the user says the file is from. */
  arm?: string;
  onWarning(warning: string): void;
}

export interface ReadContext extends ReadOptions {
  file: string;
  /** The file's fields around the list. Those after it are known only once the records have ended. */
  header(): JsonObject;
}

export interface LabelledTrace {
  trace: Trace;
  labels: AllLabels;
}

export interface CroissantLayout {
  mediaType: string;
  /** The main fields of a record, by name. */
  fields: Record<string, { type: "Text" | "Boolean"; description: string }>;
  /** Where a reader of the file finds a field. */
  extract(field: string): { column: string } | { jsonPath: string };
}
