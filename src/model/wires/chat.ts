import type { ChatCompletionCreateParamsNonStreaming } from "openai/resources/chat/completions";
import { isObject, type JsonObject } from "../../core/json.js";
import { objectsIn, textIn, toolCall, usageOf, type Wire } from "./wire.js";

const ORDINARY_ENDS = new Set(["stop", "end_turn", "eos", "eos_token", "stop_sequence", "complete", "completed", ""]);

/** Fields of a reply that describe it, and are no state to send back. */
const NOT_STATE = new Set([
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

export const chatWire: Wire = {
  body: (messages, tools, settings) => ({
    messages,
    ...(tools.length > 0 && {
      tools: tools.map(({ name, description, inputSchema }) => ({
        type: "function",
        function: { name, description, parameters: inputSchema },
      })),
    }),
    ...settings,
  }),

  send: (client, body, options) =>
    client.chat.completions.create(body as unknown as ChatCompletionCreateParamsNonStreaming, options),

  parse({ choices, usage }) {
    const [choice] = objectsIn(choices);
    if (!choice || isObject(choice.error)) return undefined;
    const reason = textIn(choice.finish_reason).toLowerCase();
    // A filter may leave no message at all.
    if (!isObject(choice.message) && ORDINARY_ENDS.has(reason)) return undefined;
    const message = isObject(choice.message) ? choice.message : {};
    const proposed = [
      ...objectsIn(message.tool_calls),
      ...objectsIn([message.function_call]).map((call) => ({ function: call })),
    ];
    const calls = proposed.map((call: JsonObject) => {
      const named = isObject(call.function) ? call.function : call;
      const opaque = opaqueFields(call, (key) =>
        ["id", "type", "function", "index", "name", "arguments"].includes(key),
      );
      return toolCall(call.id, named.name, named.arguments, opaque);
    });
    const parts = objectsIn(message.content).map((part) => textIn(part.text));
    const counts = isObject(usage) ? usage : {};
    return {
      message: {
        ...opaqueFields(message, (key) => NOT_STATE.has(key)),
        role: "assistant",
        content: textIn(message.content) || parts.join("") || textIn(message.refusal),
        ...(calls.length > 0 && { tool_calls: calls }),
      },
      finishReason: ORDINARY_ENDS.has(reason) ? "stop" : reason,
      usage: usageOf(counts.prompt_tokens, counts.completion_tokens, counts.total_tokens),
    };
  },
};
