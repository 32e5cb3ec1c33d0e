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
