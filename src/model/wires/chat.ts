import { isObject, type JsonObject } from "../../core/json.js";
import { objectsIn, textIn, toolCall, usageOf, type Wire } from "./wire.js";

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

/** The Chat Completions API, whose messages have the same shape as ours. */
export const wire: Wire = {
  path: "/chat/completions",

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

  parse({ choices, usage }) {
    const [choice] = objectsIn(choices);
    if (!choice || isObject(choice.error)) return undefined;
    const reason = textIn(choice.finish_reason).toLowerCase();
    // A missing message still counts as a turn if there is a reason for it, such as a content filter.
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
        ...opaqueFields(message, (key) => KNOWN_FIELDS.has(key)),
        role: "assistant",
        content: textIn(message.content) || parts.join("") || textIn(message.refusal),
        ...(calls.length > 0 && { tool_calls: calls }),
      },
      finishReason: ORDINARY_ENDS.has(reason) ? "stop" : reason,
      usage: usageOf(counts.prompt_tokens, counts.completion_tokens, counts.total_tokens),
    };
  },
};
