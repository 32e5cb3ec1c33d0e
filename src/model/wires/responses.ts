import { isObject, type JsonObject } from "../../core/json.js";
import type { Message } from "../../core/trace.js";
import { objectsIn, textIn, toolCall, usageOf, type Wire } from "./wire.js";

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

/** The Responses API, used statelessly: nothing is stored with the provider, so reasoning travels with each request. */
export const wire: Wire = {
  path: "/responses",

  body: (messages, tools, { max_tokens, reasoning_effort, ...settings }) => ({
    input: messages.flatMap(itemsOf),
    tools: tools.map(({ inputSchema, ...tool }) => ({
      type: "function",
      ...tool,
      parameters: inputSchema,
      strict: false,
    })),
    store: false,
    include: ["reasoning.encrypted_content"],
    ...(max_tokens !== undefined && { max_output_tokens: max_tokens }),
    ...(reasoning_effort !== undefined && { reasoning: { effort: reasoning_effort } }),
    ...settings,
  }),

  parse({ output, status, incomplete_details, usage }) {
    if (!Array.isArray(output) || status === "failed") return undefined;
    const ofType = (type: string) => objectsIn(output).filter((item) => item.type === type);
    const calls = ofType("function_call").map((item) => toolCall(item.call_id, item.name, item.arguments));
    const parts = ofType("message").flatMap((item) => objectsIn(item.content));
    const reasoning = ofType("reasoning");
    const cause = isObject(incomplete_details) ? textIn(incomplete_details.reason) : "";
    const counts = isObject(usage) ? usage : {};
    return {
      message: {
        role: "assistant",
        content: parts.map((part) => textIn(part.text) || textIn(part.refusal)).join(""),
        ...(reasoning.length > 0 && { reasoning_items: reasoning }),
        ...(calls.length > 0 && { tool_calls: calls }),
      },
      finishReason: status === "completed" || status === undefined ? "stop" : cause || textIn(status),
      usage: usageOf(counts.input_tokens, counts.output_tokens, counts.total_tokens),
    };
  },
};
