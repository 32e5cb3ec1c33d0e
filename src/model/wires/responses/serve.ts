import { isObject, type JsonObject } from "../../../core/json.js";
import type { Message } from "../../../core/trace.js";
import { joinTexts, textOfContent } from "../content.js";
import {
  endingOf,
  forcedChoice,
  newId,
  objectIn,
  objectsIn,
  type Serving,
  textIn,
  toolResult,
  withoutNulls,
} from "../wire.js";
import { isAgentCall, isCall, qualifiedName, readAssistant } from "./items.js";
import { offeredTools, writeFunctionCall } from "./offered-tools.js";

const INCOMPLETE_REASONS = { calls: undefined, stop: undefined, length: "max_output_tokens", filter: "content_filter" };

/** What the provider keeps would not cross the bridge, and so would not be recorded. */
function storedStateIn(body: JsonObject): string | undefined {
  if (objectsIn(body.input).some(({ type, role }) => type === "item_reference" || !(type || role)))
    return "item_reference";
  return ["previous_response_id", "conversation", "background"].find((field) => body[field]);
}

function isModels(item: JsonObject): boolean {
  return item.type === "reasoning" || isCall(item) || (item.role === "assistant" && "content" in item);
}

function readResult(item: JsonObject): Message {
  const id = item.call_id ?? item.id;
  if (item.type !== "shell_call_output") {
    return toolResult(id, textOfContent(item.output ?? item.tools), item.status === "failed" || item.is_error === true);
  }
  const commands = objectsIn(item.output);
  const texts = commands.flatMap(({ stdout, stderr, outcome }) => {
    const { type, exit_code } = objectIn(outcome);
    const ending = type === "timeout" ? "[timed out]" : exit_code ? `[exit code ${JSON.stringify(exit_code)}]` : "";
    return [textIn(stdout), textIn(stderr), ending];
  });
  return toolResult(id, joinTexts(texts));
}

function readOtherItem(item: JsonObject, agentCallIds: Set<unknown>): Message[] {
  const type = textIn(item.type);
  // A tool that the provider ran has a result too, but no call among `tool_calls` for it to answer.
  const isResult = /^(function|custom_tool)_call_output$/.test(type) || agentCallIds.has(item.call_id ?? item.id);
  if (type.endsWith("_output") && isResult) return [readResult(item)];
  const content = textOfContent(item.content ?? item.output);
  if (!content && !item.role) return [];
  if (type === "additional_tools") return [];
  return [{ role: item.role === "system" || item.role === "developer" ? "system" : "user", content }];
}

function readInput(items: JsonObject[]): Message[] {
  const agentCallIds = new Set(items.filter(isAgentCall).map((item) => item.call_id ?? item.id));
  const runs: JsonObject[][] = [];
  for (const item of items) {
    const last = runs.at(-1);
    if (last?.[0] && isModels(last[0]) && isModels(item)) last.push(item);
    else runs.push([item]);
  }
  return runs.flatMap((run) =>
    run.some(isModels) ? [readAssistant(run)] : run.flatMap((item) => readOtherItem(item, agentCallIds)),
  );
}

function readChoice(choice: unknown, offered: string[]): unknown {
  if (!isObject(choice)) return choice;
  const name = qualifiedName(choice.namespace, choice.name ?? choice.type);
  return offered.includes(name) ? forcedChoice(name) : choice.mode;
}

function writeText(text: string): JsonObject {
  const content = [{ type: "output_text", text, annotations: [] }];
  return { type: "message", id: newId("msg_"), role: "assistant", status: "completed", content };
}

export const serving: Serving = {
  readRequest(body) {
    const stored = storedStateIn(body);
    if (stored) return `${stored} is not supported. Set store to false, and send the whole conversation in input.`;
    const { input, instructions } = body;
    if (typeof input !== "string" && !Array.isArray(input)) return "The request has no input.";
    const system = instructions ? [{ role: "system", content: instructions }] : [];
    const items = typeof input === "string" ? [{ role: "user", content: input }] : objectsIn(input);
    const offered = offeredTools(body);
    return {
      messages: readInput([...system, ...items]),
      tools: [...offered.values()].map(({ spec }) => spec),
      settings: withoutNulls({
        max_tokens: body.max_output_tokens,
        temperature: body.temperature,
        top_p: body.top_p,
        tool_choice: readChoice(body.tool_choice, [...offered.keys()]),
        parallel_tool_calls: body.parallel_tool_calls === false ? false : undefined,
      }),
    };
  },

  reply(message, turn, body) {
    const offered = offeredTools(body);
    const calls = (message.tool_calls ?? []).map((call) => {
      const fields = (offered.get(call.function.name)?.write ?? writeFunctionCall)(call);
      return { id: newId("fc_"), call_id: call.id, status: "completed", ...fields };
    });
    const reason = INCOMPLETE_REASONS[endingOf(message, turn)];
    return {
      id: newId("resp_"),
      object: "response",
      created_at: Math.floor(Date.now() / 1000),
      model: body.model,
      status: reason ? "incomplete" : "completed",
      error: null,
      incomplete_details: reason ? { reason } : null,
      output: [...(message.content || calls.length === 0 ? [writeText(message.content ?? "")] : []), ...calls],
      parallel_tool_calls: body.parallel_tool_calls ?? true,
      tool_choice: body.tool_choice ?? "auto",
      tools: body.tools ?? [],
      usage: {
        input_tokens: turn.promptTokens,
        input_tokens_details: { cached_tokens: 0 },
        output_tokens: turn.completionTokens,
        output_tokens_details: { reasoning_tokens: 0 },
        total_tokens: turn.promptTokens + turn.completionTokens,
      },
    };
  },

  withCallIds(reply, ids) {
    const unused = [...ids];
    const output = objectsIn(reply.output).map((item) =>
      isAgentCall(item) ? { ...item, call_id: unused.shift() } : item,
    );
    return { ...reply, output };
  },

  // Codex tries five more times after a 403 or a 422, but not after a 400.
  error: (message) => ({
    status: 400,
    body: { error: { message, type: "invalid_request_error", param: null, code: null } },
  }),
};
