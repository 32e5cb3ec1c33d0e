import { isObject, type JsonObject } from "../../../core/json.js";
import type { AssistantMessage, Message, ToolCall } from "../../../core/trace.js";
import { freeTextArguments } from "../free-text-tool.js";
import { type Asking, objectIn, objectsIn, textIn, toolCall, usageOf } from "../wire.js";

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

function readCall(call: JsonObject): ToolCall {
  const opaque = opaqueFields(call, (key) =>
    ["id", "type", "function", "custom", "index", "name", "arguments"].includes(key),
  );
  if (isObject(call.custom)) return toolCall(call.id, call.custom.name, freeTextArguments(call.custom.input), opaque);
  const named = isObject(call.function) ? call.function : call;
  return toolCall(call.id, named.name, named.arguments, opaque);
}

export function readAssistant(message: JsonObject): AssistantMessage {
  const calls = [
    ...objectsIn(message.tool_calls),
    ...objectsIn([message.function_call]).map((call) => ({ function: call })),
  ].map(readCall);
  const parts = objectsIn(message.content).map((part) => textIn(part.text) || textIn(part.refusal));
  return {
    ...opaqueFields(message, (key) => KNOWN_FIELDS.has(key)),
    role: "assistant",
    content: textIn(message.content) || parts.join("") || textIn(message.refusal),
    ...(calls.length > 0 && { tool_calls: calls }),
  };
}

/** Chat Completions has no such field, and strict endpoints refuse it. */
function withoutErrorMark(message: Message): JsonObject {
  const { is_error: _dropped, ...rest } = message;
  return rest;
}

/** The token limit has two spellings, and endpoints refuse a request that has both. */
function withSettings(body: JsonObject, settings: JsonObject): JsonObject {
  const { max_tokens: _old, max_completion_tokens: _new, ...unlimited } = body;
  return { ...("max_tokens" in settings || "max_completion_tokens" in settings ? unlimited : body), ...settings };
}

export const asking: Asking = {
  body: (messages, tools, settings) => ({
    messages: messages.map(withoutErrorMark),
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
      usage: usageOf(counts.prompt_tokens, counts.completion_tokens, counts.total_tokens),
    };
  },
};
