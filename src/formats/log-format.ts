import type { AuditRecord } from "../core/audit-record.js";
import type { JsonObject } from "../core/json.js";

/**
 * One way in which agents log their work. A log holds real secrets, so unlike a `Format` this makes no trace that could
 * be stored. It only tells a listener what happened.
 */
export interface LogFormat {
  /** Whether a record is in this format. One that no format recognises is of an unknown type. */
  recognises(record: JsonObject): boolean;
  /** Gives what reads the records of one file, in their order. */
  open(listener: LogListener): (record: JsonObject) => void;
}

export interface LoggedCall {
  id: string;
  /** With its server's name, if it has one, as in `mcp__github__create_issue`. */
  name: string;
  /** An object, its JSON, or free text. */
  args: unknown;
}

export interface LogListener {
  /** What follows belongs to this conversation. Without an id it is a new one. */
  conversation(id?: string): void;
  /** The folder that the agent now works in. */
  folder(path: string): void;
  /** Text that the model was given by the user or the agent. `file` is the file that it was taken from. */
  prompt(text: string, file?: string): void;
  /** Text that the model wrote. */
  answer(text: string): void;
  call(call: LoggedCall): void;
  result(id: string, text: string, hasFailed: boolean): void;
  audit(record: AuditRecord): void;
  /** A record, or a part of one, of a type that the format does not know. */
  unknown(type: unknown): void;
  /** The log does not hold what the scan needs. */
  lacks(what: string): void;
}
