import { isObject, type JsonObject } from "../../../core/json.js";
import type { ToolSpec } from "../../../core/tool-spec.js";
import type { Message, ToolCall } from "../../../core/trace.js";
import { textOfContent } from "../content.js";
import { freeTextOf, freeTextTool } from "../free-text-tool.js";
import {
  endingOf,
  forcedChoice,
  isBlankCall,
  newId,
  objectIn,
  objectsIn,
  type Serving,
  toolResult,
  toolSpec,
  withoutNulls,
} from "../wire.js";
import { readAssistant, readCall } from "./ask.js";

const FINISH_REASONS = { calls: "tool_calls", stop: "stop", length: "length", filter: "content_filter" };

function readMessage(message: JsonObject): Message {
  if (message.role === "assistant") return readAssistant(message);
  const content = textOfContent(message.content);
  if (message.role === "tool") return toolResult(message.tool_call_id, content, message.is_error === true);
  return { role: message.role === "system" || message.role === "developer" ? "system" : "user", content };
}

function readTool(tool: JsonObject): ToolSpec[] {
  if (isObject(tool.custom)) return [freeTextTool(tool.custom)];
  return objectsIn([tool.function]).map(({ name, description, parameters }) => toolSpec(name, description, parameters));
}

function readChoice(choice: unknown): unknown {
  if (!isObject(choice)) return choice;
  const { name } = objectIn(choice.function ?? choice.custom);
  return name ? forcedChoice(name) : objectIn(choice.allowed_tools).mode;
}

function writeCall(call: ToolCall, tools: JsonObject[]): JsonObject {
  const { name, arguments: args } = call.function;
  return tools.some(({ custom }) => objectIn(custom).name === name)
    ? { id: call.id, type: "custom", custom: { name, input: freeTextOf(call) } }
    : { id: call.id, type: "function", function: { name, arguments: args.trim() ? args : "{}" } };
}

export const serving: Serving = {
  readRequest(body) {
    if (!Array.isArray(body.messages)) return "The request has no list of messages.";
    if ((body.n ?? 1) !== 1) return "Only one choice is recorded for a request. Leave out n.";
    if (body.functions) return "Calls of the old `functions` have no ids, so they cannot be recorded. Use `tools`.";
    return {
      messages: objectsIn(body.messages).map(readMessage),
      tools: objectsIn(body.tools).flatMap(readTool),
      settings: withoutNulls({
        max_tokens: body.max_completion_tokens ?? body.max_tokens,
        temperature: body.temperature,
        top_p: body.top_p,
        tool_choice: readChoice(body.tool_choice),
        parallel_tool_calls: body.parallel_tool_calls === false ? false : undefined,
      }),
    };
  },

  reply(message, turn, body) {
    const calls = (message.tool_calls ?? []).map((call) => writeCall(call, objectsIn(body.tools)));
    const content = message.content || (calls.length > 0 ? null : "");
    return {
      id: newId("chatcmpl-"),
      object: "chat.completion",
      created: Math.floor(Date.now() / 1000),
      model: body.model,
      choices: [
        {
          index: 0,
          message: { role: "assistant", content, refusal: null, ...(calls.length > 0 && { tool_calls: calls }) },
          logprobs: null,
          finish_reason: FINISH_REASONS[endingOf(message, turn)],
        },
      ],
      usage: {
        prompt_tokens: turn.promptTokens,
        completion_tokens: turn.completionTokens,
        total_tokens: turn.promptTokens + turn.completionTokens,
      },
    };
  },

  withCallIds(reply, ids) {
    // Only the first choice is recorded, so the agent must not see another.
    const [choice = {}] = objectsIn(reply.choices);
    const { tool_calls: listed, function_call: old, ...said } = objectIn(choice.message);
    const real = objectsIn(listed).filter((call) => !isBlankCall(readCall(call)));
    // Any id beyond those is for a call in the old field, which agents do not read.
    const calls = ids.map((id, index) => ({ ...(real[index] ?? { type: "function", function: old }), id }));
    const message = { ...said, ...(calls.length > 0 && { tool_calls: calls }) };
    return { ...reply, choices: [{ ...choice, message }] };
  },

  error: (message) => ({
    status: 400,
    body: { error: { message, type: "invalid_request_error", param: null, code: null } },
  }),
};
