import type { JsonObject } from "../../../core/json.js";
import type { ToolSpec } from "../../../core/tool-spec.js";
import type { Message } from "../../../core/trace.js";
import { textOfContent } from "../content.js";
import {
  endingOf,
  forcedChoice,
  newId,
  objectIn,
  objectsIn,
  type Serving,
  textIn,
  toolResult,
  toolSpec,
  withoutNulls,
} from "../wire.js";
import { blocksIn, readAssistant, visibleBlocks } from "./blocks.js";

const STOP_REASONS = { calls: "tool_use", stop: "end_turn", length: "max_tokens", filter: "refusal" };

const text = { type: "string" };

/** Tools that the API defines and the agent runs. They come with no schema, since Claude knows them by their type. */
const BUILT_IN_ARGUMENTS: [type: RegExp, properties: JsonObject][] = [
  [/^bash_/, { command: text }],
  [
    /^(text_editor|memory)_/,
    {
      command: { ...text, enum: ["view", "create", "str_replace", "insert"] },
      path: text,
      file_text: text,
      old_str: text,
      new_str: text,
      insert_line: { type: "integer" },
      insert_text: text,
    },
  ],
  [/^computer_/, { action: text, text, coordinate: { type: "array", items: { type: "integer" } } }],
];

function readTool({ type = "custom", name, description, input_schema }: JsonObject): ToolSpec[] {
  if (input_schema || type === "custom") return [toolSpec(name, description, input_schema)];
  const properties = BUILT_IN_ARGUMENTS.find(([pattern]) => pattern.test(textIn(type)))?.[1];
  return properties && name ? [toolSpec(name, description, { type: "object", properties })] : [];
}

function readTurn({ role, content }: JsonObject): Message[] {
  const blocks = blocksIn(content);
  if (role === "assistant") return [readAssistant(blocks)];
  const results = blocks
    .filter(({ type }) => type === "tool_result")
    .map((block) => toolResult(block.tool_use_id, textOfContent(block.content), block.is_error === true));
  const said = textOfContent(blocks.filter(({ type }) => type !== "tool_result"));
  return said ? [...results, { role: role === "system" ? "system" : "user", content: said }] : results;
}

function readChoice({ type, name }: JsonObject): unknown {
  if (type === "tool") return forcedChoice(name);
  return type === "any" ? "required" : type;
}

export const serving: Serving = {
  readRequest(body) {
    if (!Array.isArray(body.messages)) return "The request has no list of messages.";
    const choice = objectIn(body.tool_choice);
    return {
      messages: [{ role: "system", content: body.system }, ...objectsIn(body.messages)].flatMap(readTurn),
      tools: objectsIn(body.tools).flatMap(readTool),
      settings: withoutNulls({
        max_tokens: body.max_tokens,
        temperature: body.temperature,
        top_p: body.top_p,
        tool_choice: readChoice(choice),
        parallel_tool_calls: choice.disable_parallel_tool_use ? false : undefined,
      }),
    };
  },

  reply: (message, turn, body) => ({
    id: newId("msg_"),
    type: "message",
    role: "assistant",
    model: body.model,
    content: visibleBlocks(message),
    stop_reason: STOP_REASONS[endingOf(message, turn)],
    stop_sequence: null,
    usage: { input_tokens: turn.promptTokens, output_tokens: turn.completionTokens },
  }),

  withCallIds(reply, ids) {
    const unused = [...ids];
    const content = objectsIn(reply.content).map((block) =>
      block.type === "tool_use" ? { ...block, id: unused.shift() } : block,
    );
    return { ...reply, content };
  },

  // After a 400, Claude Code tries up to twelve forms of its request. After a 424 (failed dependency) it stops.
  error: (message) => ({ status: 424, body: { type: "error", error: { type: "invalid_request_error", message } } }),
};
