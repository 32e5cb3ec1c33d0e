import { isObject, type JsonObject } from "../../../core/json.js";
import type { Message } from "../../../core/trace.js";
import { type Asking, forcedName, objectIn, objectsIn, textIn, usageOf } from "../wire.js";
import { assistantBlocks, readAssistant, textBlocks } from "./blocks.js";
import { withTokenLimit } from "./token-limit.js";

/** The API requires a limit. This one is sent when neither the user nor the agent gives one. */
const DEFAULT_MAX_TOKENS = 8_192;

/** Any other stop reason, such as `max_tokens` or `refusal`, keeps its name. */
const FINISH_REASONS = new Map([
  ["", "stop"],
  ["end_turn", "stop"],
  ["stop_sequence", "stop"],
  ["tool_use", "tool_calls"],
]);

function blocksOf(message: Message): JsonObject[] {
  if (message.role === "assistant") return assistantBlocks(message);
  if (message.role !== "tool") return textBlocks(message.content);
  const { tool_call_id: tool_use_id, content, is_error } = message;
  // The API refuses an error that has no text.
  return [
    { type: "tool_result", tool_use_id, ...(is_error ? { content: content || "Error", is_error } : { content }) },
  ];
}

/** Roles must alternate, and the results of a turn's calls must all open the next user turn. */
function turnsOf(messages: Message[]): JsonObject[] {
  const turns: { role: string; content: JsonObject[] }[] = [];
  for (const message of messages) {
    const role = message.role === "assistant" ? "assistant" : "user";
    const content = blocksOf(message);
    const last = turns.at(-1);
    if (last?.role === role) last.content.push(...content);
    else if (content.length > 0) turns.push({ role, content });
  }
  const rank = ({ type }: JsonObject) => (type === "tool_result" ? 0 : 1);
  return turns.map(({ role, content }) => ({ role, content: content.toSorted((a, b) => rank(a) - rank(b)) }));
}

function writeChoice(choice: unknown): JsonObject {
  const name = forcedName(choice);
  if (name) return { type: "tool", name };
  return isObject(choice) ? choice : { type: choice === "required" ? "any" : (choice ?? "auto") };
}

function withSettings(body: JsonObject, given: JsonObject): JsonObject {
  const { max_completion_tokens, reasoning_effort, stop, tool_choice, parallel_tool_calls, ...settings } = given;
  const choice = writeChoice(tool_choice ?? body.tool_choice);
  const isSerial = parallel_tool_calls === false && choice.type !== "none";
  const choosesTools = (tool_choice !== undefined || isSerial) && objectsIn(body.tools).length > 0;
  const laid: JsonObject = {
    ...body,
    ...(reasoning_effort !== undefined && {
      output_config: { ...objectIn(body.output_config), effort: reasoning_effort },
    }),
    ...(stop !== undefined && { stop_sequences: [stop].flat() }),
    ...(choosesTools && { tool_choice: { ...choice, ...(isSerial && { disable_parallel_tool_use: true }) } }),
    ...settings,
  };
  const limit = max_completion_tokens ?? settings.max_tokens;
  return limit === undefined ? { max_tokens: DEFAULT_MAX_TOKENS, ...laid } : withTokenLimit(laid, Number(limit));
}

export const asking: Asking = {
  body(messages, tools, settings) {
    // Only the opening system messages stand apart. A later one stays in its place, as text of the user's turn.
    const start = messages.findIndex(({ role }) => role !== "system");
    const opening = start < 0 ? messages : messages.slice(0, start);
    const system = opening.map(({ content }) => content).join("\n\n");
    const body = {
      ...(system.trim() && { system }),
      messages: turnsOf(messages.slice(opening.length)),
      ...(tools.length > 0 && {
        tools: tools.map(({ name, description, inputSchema }) => ({
          name,
          description,
          input_schema: { type: "object", ...inputSchema },
        })),
      }),
    };
    return withSettings(body, settings);
  },

  withSettings,

  parse({ content, stop_reason, usage }) {
    if (!Array.isArray(content)) return undefined;
    const reason = textIn(stop_reason);
    const counts = objectIn(usage);
    // Unlike the other wires, this one leaves cached tokens out of `input_tokens`.
    const prompt = [counts.input_tokens, counts.cache_creation_input_tokens, counts.cache_read_input_tokens]
      .filter((count) => typeof count === "number")
      .reduce((sum, count) => sum + count, 0);
    return {
      message: readAssistant(objectsIn(content)),
      finishReason: FINISH_REASONS.get(reason) ?? reason,
      usage: usageOf(prompt, counts.output_tokens, counts),
    };
  },
};
