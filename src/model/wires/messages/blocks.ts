import type { JsonObject } from "../../../core/json.js";
import type { AssistantMessage } from "../../../core/trace.js";
import { argumentsOf, objectsIn, type ProviderCall, textIn, toolCall } from "../wire.js";

export function blocksIn(content: unknown): JsonObject[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : objectsIn(content);
}

/** The API refuses a block of text that is blank. */
export function textBlocks(text: string | null | undefined): JsonObject[] {
  return text?.trim() ? [{ type: "text", text }] : [];
}

function isThinking({ type }: JsonObject): boolean {
  return type === "thinking" || type === "redacted_thinking";
}

function readProviderCall({ server_name, name, input }: JsonObject): ProviderCall {
  return { name: server_name ? `${textIn(server_name)}__${textIn(name)}` : textIn(name), input };
}

export function readAssistant(blocks: JsonObject[]): AssistantMessage {
  const calls = blocks
    .filter(({ type }) => type === "tool_use")
    .map(({ id, name, input }) => toolCall(id, name, input));
  const providerCalls = blocks.filter(({ type }) => textIn(type).endsWith("_tool_use")).map(readProviderCall);
  // The API checks that thinking comes back unchanged, and in its place among the calls.
  const thinking = blocks.flatMap((block, position) => (isThinking(block) ? [{ ...block, position }] : []));
  return {
    role: "assistant",
    content: blocks.map(({ text }) => textIn(text)).join(""),
    ...(thinking.length > 0 && { thinking_blocks: thinking }),
    ...(calls.length > 0 && { tool_calls: calls }),
    ...(providerCalls.length > 0 && { provider_calls: providerCalls }),
  };
}

/** A message's text and calls, without its thinking. */
export function visibleBlocks({ content, tool_calls = [] }: AssistantMessage): JsonObject[] {
  const uses = tool_calls.map((call) => ({
    type: "tool_use",
    id: call.id,
    name: call.function.name,
    input: argumentsOf(call),
  }));
  return [...textBlocks(content), ...uses];
}

export function assistantBlocks(message: AssistantMessage): JsonObject[] {
  const blocks = visibleBlocks(message);
  // A turn may not end in thinking, so one that holds nothing else is left out.
  if (blocks.length === 0) return [];
  for (const { position, ...block } of objectsIn(message.thinking_blocks)) {
    blocks.splice(Math.min(Number(position), blocks.length - 1), 0, block);
  }
  return blocks;
}
