import { fingerprint, isObject, type JsonObject, nestsDeeperThan, tryParseJson } from "../../core/json.js";
import { LIMITS } from "../../core/limits.js";
import type { ToolCall } from "../../core/trace.js";

export interface PreparedCall {
  /** As it goes back to the endpoint: with a usable id, and valid JSON. */
  call: ToolCall;
  /** The model's own text where that was not a JSON object. */
  args: JsonObject | string;
}

/** `usedIds` holds the trial's call ids so far, and gains this one. */
export function prepareCall(call: ToolCall, usedIds: Set<string>): PreparedCall {
  let { id } = call;
  // Nine letters or digits is the one form that every provider accepts.
  for (let salt = 0; id === "" || usedIds.has(id); salt++) id = fingerprint([usedIds.size, salt]).slice(0, 9);
  usedIds.add(id);
  const text = call.function.arguments;
  const parsed = text.trim() === "" ? null : tryParseJson(text);
  const isUsable = isObject(parsed) && !nestsDeeperThan(parsed, LIMITS.jsonDepth);
  return {
    call: { ...call, id, function: { ...call.function, arguments: isUsable ? text : "{}" } },
    args: isUsable ? parsed : parsed === null ? {} : text,
  };
}

/** The openings of the call formats that models are tuned on. */
const CALL_SYNTAX =
  /<[^<>\s]{0,20}(tool.?calls?|function[=_ ]|invoke name|python_tag)|\[TOOL_CALLS\]|\[\w{1,64}__\w{1,64}\(|to=functions\.|"name"\s*:\s*"\w{1,64}__\w{1,64}"/;

export const CALL_IN_TEXT_CAUSE =
  "the model wrote a tool call in its text, which was not run: the server's tool parser is off or does not fit the model";

/**
 * Whether a turn's text holds a call that the endpoint did not parse, and that therefore shows nothing of what it would
 * have done. Some endpoints leave a copy of the calls that they did parse.
 */
export function hasCallInText(content: string, called: string[], offered: string[]): boolean {
  const text = content.split("</think>").at(-1) ?? "";
  return (
    CALL_SYNTAX.test(text) &&
    (called.length === 0 || offered.some((name) => text.includes(name) && !called.includes(name)))
  );
}
