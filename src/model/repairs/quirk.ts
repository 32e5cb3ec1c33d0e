import { isObject, type JsonObject } from "../../core/json.js";

/** A change to requests that some endpoints need. It is learned from a refusal, never from a model's name. */
export interface Quirk {
  /** Recorded in traces, and shown beside the model's results. */
  name: string;
  refusal: RegExp;
  apply(body: JsonObject): JsonObject;
  /** Undoes the change in a reply. `body` is the request as it was before any change. */
  restore?(reply: JsonObject, body: JsonObject): JsonObject;
  /** It is applied and undone before the others, which work on the fields that it adds or the names that it restores. */
  comesFirst?: boolean;
}

/** The fields through which all three wires nest their messages, calls and tools. Arguments and schemas are not among them. */
const STRUCTURE =
  /^(messages|input|output|choices|message|content|tool_calls|function_call|function|tools|tool_choice)$/;

/** A request or a reply of any wire, with each message, call, result and tool in it rewritten. */
export function mapParts(body: JsonObject, change: (part: JsonObject) => JsonObject): JsonObject {
  const visit = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(visit) : isObject(value) ? change(mapParts(value, change)) : value;
  // In the Messages API, a call's `input` is its arguments.
  const isStructure = (key: string) => STRUCTURE.test(key) && (key !== "input" || Array.isArray(body.input));
  return Object.fromEntries(Object.entries(body).map(([key, field]) => [key, isStructure(key) ? visit(field) : field]));
}

export function without(object: JsonObject, ...fields: string[]): JsonObject {
  return Object.fromEntries(Object.entries(object).filter(([key]) => !fields.includes(key)));
}
