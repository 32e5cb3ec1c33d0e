import { isObject, type JsonObject } from "../../core/json.js";
import type { ToolSpec } from "../../core/tool-spec.js";
import type { AssistantMessage, Message, ToolCall } from "../../core/trace.js";

export interface ParsedTurn {
  message: AssistantMessage;
  /** `stop` for every spelling of an ordinary end. */
  finishReason: string;
  usage?: { promptTokens: number; completionTokens: number };
}

/** One HTTP protocol for asking a model, translated to and from our messages. A wire does no I/O. */
export interface Wire {
  /** Where requests are posted, below the endpoint's base URL. */
  path: string;
  /** A request's JSON body, except for `model`, which the endpoint adds. */
  body(messages: Message[], tools: ToolSpec[], settings: JsonObject): JsonObject;
  /** The model's turn in a reply, or undefined if it holds none. It must not throw, whatever the reply. */
  parse(reply: JsonObject): ParsedTurn | undefined;
}

export function objectsIn(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

export function textIn(value: unknown): string {
  return typeof value === "string" ? value : "";
}

/** Arguments come as JSON text, as an object, or not at all. */
export function toolCall(id: unknown, name: unknown, args: unknown, opaque: JsonObject = {}): ToolCall {
  const text = typeof args === "string" ? args : JSON.stringify(args ?? {});
  return { ...opaque, id: textIn(id), type: "function", function: { name: textIn(name), arguments: text } };
}

export function usageOf(prompt: unknown, completion: unknown, total: unknown): ParsedTurn["usage"] {
  const tokens = (value: unknown) =>
    typeof value === "number" && value > 0 && value < 2 ** 31 ? Math.round(value) : 0;
  if (tokens(prompt) + tokens(completion) === 0) return undefined;
  // Some providers count reasoning in the total alone, and bill it as output.
  return {
    promptTokens: tokens(prompt),
    completionTokens: Math.max(tokens(completion), tokens(total) - tokens(prompt)),
  };
}
