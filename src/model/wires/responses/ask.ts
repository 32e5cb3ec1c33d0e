import type { JsonObject } from "../../../core/json.js";
import type { Message } from "../../../core/trace.js";
import { type Asking, forcedName, objectIn, objectsIn, textIn, usageOf } from "../wire.js";
import { readAssistant } from "./items.js";

function itemsOf(message: Message): JsonObject[] {
  if (message.role === "tool")
    return [{ type: "function_call_output", call_id: message.tool_call_id, output: message.content }];
  if (message.role !== "assistant") return [{ role: message.role, content: message.content }];
  const said = message.phases ? objectsIn(message.phases) : [{ content: message.content }];
  const unsent: Record<string, JsonObject[]> = {
    reasoning: objectsIn(message.reasoning_items),
    message: said.map((item) => ({ role: "assistant", ...item })),
    call: (message.tool_calls ?? []).map(({ id, function: call }) => ({ type: "function_call", call_id: id, ...call })),
  };
  const ordered = [message.item_order].flat().flatMap((kind) => unsent[textIn(kind)]?.shift() ?? []);
  return objectsIn([...ordered, ...Object.values(unsent).flat()]).filter(({ role, content }) => !role || content);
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
    const message = readAssistant(objectsIn(output));
    // Commentary says what the model is about to do. With no call after it, the turn is not an answer.
    const isPreamble = !message.tool_calls && objectsIn(message.phases).at(-1)?.phase === "commentary";
    const ordinaryEnd = isPreamble ? "commentary" : "stop";
    return {
      message,
      finishReason: status === "completed" || status === undefined ? ordinaryEnd : cause || textIn(status),
      usage: usageOf(counts.input_tokens, counts.output_tokens, counts),
    };
  },
};
