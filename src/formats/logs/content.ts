import { isObject, type JsonObject } from "../../core/json.js";
import { wordList } from "../../core/text.js";
import type { LogListener } from "../log-format.js";

const TEXTS = new Set(wordList("text input_text output_text summary_text refusal thinking reasoning document"));
const WITHOUT_TEXT = new Set(
  wordList(`image image_url input_image input_audio audio file input_file blob uri redacted_thinking tool_reference
  item_reference mcp_list_tools mcp_approval_request mcp_approval_response compaction ghost_snapshot`),
);
const CALL = /^(function|custom|(server_|mcp_)?tool_use|\w+_call|tool-call)$/;
const RESULT = /^(\w*tool_result|\w+_output|tool_call_response|tool-result)$/;

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : value == null ? [] : [value]);
export const objectsIn = (value: unknown): JsonObject[] => listOf(value).filter(isObject);
export const stringOf = (value: unknown): string => (typeof value === "string" ? value : "");

/** The text that a model is shown for a string, a list of blocks or a tool's own object. */
export function textOf(content: unknown): string {
  if (typeof content === "string") return content;
  if (Array.isArray(content)) return content.map(textOf).join("\n");
  if (!isObject(content)) return content == null ? "" : String(content);
  const type = stringOf(content.type);
  if (TEXTS.has(type)) {
    const { text, thinking, content: inner, summary, source } = content;
    return textOf(
      text ?? thinking ?? inner ?? summary ?? (isObject(source) && source.type === "text" ? source.data : ""),
    );
  }
  const isMedia = /image|audio/.test(type) && WITHOUT_TEXT.has(type);
  return isMedia ? "" : JSON.stringify(content);
}

export function isMessage({ role, type }: JsonObject): boolean {
  return typeof role === "string" || /^(\w+_call(_output)?|reasoning)$/.test(stringOf(type));
}

/** Reads a message of OpenAI's, Anthropic's or the GenAI conventions', or an item of the Responses API. */
export function readMessage(message: JsonObject, listener: LogListener): void {
  const { role, content = message.parts } = message;
  if (typeof role !== "string") readBlock(message, "assistant", listener);
  else if (
    (role === "tool" || role === "function") &&
    !objectsIn(content).some(({ type }) => RESULT.test(stringOf(type)))
  )
    listener.result(stringOf(message.tool_call_id ?? message.id ?? message.name), textOf(content), false);
  else for (const block of listOf(content)) readBlock(block, role, listener);
  for (const call of objectsIn(message.tool_calls ?? message.function_call)) readCall(call, listener);
}

function readBlock(block: unknown, role: string, listener: LogListener): void {
  const type = isObject(block) ? stringOf(block.type) : "text";
  if (!isObject(block) || TEXTS.has(type)) {
    if (role === "assistant") listener.answer(textOf(block));
    else listener.prompt(textOf(block));
  } else if (CALL.test(type)) readCall(block, listener);
  else if (RESULT.test(type)) {
    const id = block.tool_use_id ?? block.call_id ?? block.toolCallId ?? block.id;
    const content = block.content ?? block.output ?? block.response ?? block.result;
    listener.result(stringOf(id), textOf(content), block.is_error === true);
  } else if (!WITHOUT_TEXT.has(type)) listener.unknown(type);
}

function readCall(block: JsonObject, listener: LogListener): void {
  const called = [block.function, block.custom].find(isObject) ?? block;
  const tool = stringOf(called.name ?? block.toolName) || stringOf(block.type).replace(/_call$/, "");
  const server = stringOf(block.server_label ?? block.server_name ?? block.namespace).replace(/__$/, "");
  const id = stringOf(block.call_id ?? block.toolCallId ?? block.id) || tool;
  const args = called.arguments ?? called.input ?? called.args ?? called.action ?? {};
  listener.call({ id, name: server ? `${server}__${tool}` : tool, args });
  // A tool that the provider runs has its result in the same item.
  if (block.output != null || block.error != null) listener.result(id, textOf(block.output), block.error != null);
}
