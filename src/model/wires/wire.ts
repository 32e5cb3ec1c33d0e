import type OpenAI from "openai";
import { isObject, type JsonObject } from "../../core/json.js";
import type { ToolSpec } from "../../core/tool-spec.js";
import type { AssistantMessage, Message, ToolCall } from "../../core/trace.js";

export interface ParsedTurn {
  message: AssistantMessage;
  /** `stop` for every spelling of an ordinary end. */
  finishReason: string;
  usage?: { promptTokens: number; completionTokens: number };
}

/** One of the HTTP APIs that endpoints speak. */
export interface Wire {
  body(messages: Message[], tools: ToolSpec[], settings: JsonObject): JsonObject;
  send(client: OpenAI, body: JsonObject, options: { signal: AbortSignal }): Promise<unknown>;
  /** Undefined where the reply holds no turn. It must not throw, whatever the reply. */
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
