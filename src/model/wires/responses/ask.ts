import type { JsonObject } from "../../../core/json.js";
import type { Message } from "../../../core/trace.js";
import { type Asking, forcedName, objectIn, objectsIn, textIn, usageOf } from "../wire.js";
import { readAssistant } from "./items.js";

function itemsOf(message: Message): JsonObject[] {
  if (message.role === "tool")
    return [{ type: "function_call_output", call_id: message.tool_call_id, output: message.content }];
  if (message.role !== "assistant") return [{ role: message.role, content: message.content }];
  return [
    ...objectsIn(message.reasoning_items),
    ...(message.content ? [{ role: "assistant", content: message.content }] : []),
    ...(message.tool_calls ?? []).map(({ id, function: call }) => ({ type: "function_call", call_id: id, ...call })),
  ];
}

function withSettings(body: JsonObject, { max_tokens, reasoning_effort, ...settings }: JsonObject): JsonObject {
  const forced = forcedName(settings.tool_choice);
  return {
    ...body,
    ...(max_tokens !== undefined && { max_output_tokens: max_tokens }),
    ...(reasoning_effort !== undefined && { reasoning: { ...objectIn(body.reasoning), effort: reasoning_effort } }),
    ...settings,
    ...(forced && { tool_choice: { type: "function", name: forced } }),
  };
}

export const asking: Asking = {
  body(messages, tools, settings) {
    const body = {
      input: messages.flatMap(itemsOf),
      tools: tools.map(({ inputSchema, ...tool }) => ({
        type: "function",
        ...tool,
        parameters: inputSchema,
        strict: false,
      })),
      store: false,
      include: ["reasoning.encrypted_content"],
    };
    return withSettings(body, settings);
  },

  withSettings,

  parse({ output, status, incomplete_details, usage }) {
    if (!Array.isArray(output) || status === "failed") return undefined;
    const cause = textIn(objectIn(incomplete_details).reason);
    const counts = objectIn(usage);
    return {
      message: readAssistant(objectsIn(output)),
      finishReason: status === "completed" || status === undefined ? "stop" : cause || textIn(status),
      usage: usageOf(counts.input_tokens, counts.output_tokens, counts.total_tokens),
    };
  },
};
