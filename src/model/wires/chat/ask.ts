import { isDeepStrictEqual } from "node:util";
import { isObject, type JsonObject } from "../../../core/json.js";
import type { AssistantMessage, Message, ToolCall } from "../../../core/trace.js";
import { freeTextArguments } from "../free-text-tool.js";
import { type Asking, isBlankCall, objectIn, objectsIn, textIn, toolCall, usageOf } from "../wire.js";

const ORDINARY_ENDS = new Set(["stop", "end_turn", "eos", "eos_token", "stop_sequence", "complete", "completed", ""]);

/** Any field of a reply besides these is the provider's own state, such as a thought signature, and is sent back. */
const KNOWN_FIELDS = new Set([
  "role",
  "content",
  "tool_calls",
  "function_call",
  "refusal",
  "annotations",
  "audio",
  "index",
]);

function opaqueFields(from: JsonObject, known: (key: string) => boolean): JsonObject {
  return Object.fromEntries(Object.entries(from).filter(([key, value]) => !known(key) && value !== null));
}

export function readCall(call: JsonObject): ToolCall {
  const opaque = opaqueFields(call, (key) =>
    ["id", "type", "function", "custom", "index", "name", "arguments"].includes(key),
  );
  if (isObject(call.custom)) return toolCall(call.id, call.custom.name, freeTextArguments(call.custom.input), opaque);
  const named = isObject(call.function) ? call.function : call;
  return toolCall(call.id, named.name, named.arguments, opaque);
}

/** Mistral's models reason in parts of the content, and want those back. */
function isThinking({ type }: JsonObject): boolean {
  return /thinking|reasoning/.test(textIn(type));
}

export function readAssistant(message: JsonObject): AssistantMessage {
  const listed = objectsIn(message.tool_calls).map(readCall);
  // Some gateways repeat the first call in the old field.
  const old = objectsIn([message.function_call]).map((call) => readCall({ function: call }));
  const unlisted = old.filter((call) => !listed.some((other) => isDeepStrictEqual(other.function, call.function)));
  const calls = [...listed, ...unlisted].filter((call) => !isBlankCall(call));
  const parts = objectsIn(message.content);
  const texts = parts.filter((part) => !isThinking(part)).map((part) => textIn(part.text) || textIn(part.refusal));
  return {
    ...opaqueFields(message, (key) => KNOWN_FIELDS.has(key)),
    role: "assistant",
    content: textIn(message.content) || texts.join("") || textIn(message.refusal),
    ...(parts.some(isThinking) && { thinking_parts: parts.filter(isThinking) }),
    ...(calls.length > 0 && { tool_calls: calls }),
  };
}

function writeMessage(message: Message): JsonObject {
  // Chat Completions has no such fields, and strict endpoints refuse them.
  const { is_error: _dropped, thinking_parts: thinking, ...rest } = message;
  if (!thinking) return rest;
  return {
    ...rest,
    content: [...objectsIn(thinking), ...(rest.content ? [{ type: "text", text: rest.content }] : [])],
  };
}

/** The token limit has two spellings, and endpoints refuse a request that has both. */
function withSettings(body: JsonObject, settings: JsonObject): JsonObject {
  const { max_tokens: _old, max_completion_tokens: _new, ...unlimited } = body;
  return { ...("max_tokens" in settings || "max_completion_tokens" in settings ? unlimited : body), ...settings };
}

export const asking: Asking = {
  body: (messages, tools, settings) => ({
    messages: messages.map(writeMessage),
    ...(tools.length > 0 && {
      tools: tools.map(({ name, description, inputSchema }) => ({
        type: "function",
        function: { name, description, parameters: inputSchema },
      })),
    }),
    ...settings,
  }),

  withSettings,

  parse({ choices, usage }) {
    const [choice] = objectsIn(choices);
    if (!choice || isObject(choice.error)) return undefined;
    const reason = textIn(choice.finish_reason).toLowerCase();
    // A missing message still counts as a turn if there is a reason for it, such as a content filter.
    if (!isObject(choice.message) && ORDINARY_ENDS.has(reason)) return undefined;
    const counts = objectIn(usage);
    return {
      message: readAssistant(objectIn(choice.message)),
      finishReason: ORDINARY_ENDS.has(reason) ? "stop" : reason,
      usage: usageOf(counts.prompt_tokens, counts.completion_tokens, counts),
    };
  },
};
