import { type JsonObject, tryParseJson } from "../../../core/json.js";
import { joinArguments } from "../argument-pieces.js";
import { newId, objectIn, objectsIn, type Streaming, textIn, withoutNulls } from "../wire.js";

const BLOCK_TYPES: Record<string, string> = { input_json_delta: "tool_use", thinking_delta: "thinking" };

function joinBlock(start: JsonObject, deltas: JsonObject[]): JsonObject {
  const block = new Map(Object.entries(start));
  for (const { type, partial_json: _json, citation, ...fields } of deltas) {
    if (citation) block.set("citations", [...objectsIn(block.get("citations")), citation]);
    for (const [field, piece] of Object.entries(fields)) {
      const isPiece = typeof piece === "string" && type !== "signature_delta";
      block.set(field, isPiece ? textIn(block.get(field)) + piece : piece);
    }
  }
  const json = joinArguments(deltas.map(({ partial_json }) => textIn(partial_json)));
  // Input that the token limit cut short stays text, because it still shows what the model tried.
  if (json.trim()) block.set("input", tryParseJson(json) ?? json);
  return Object.fromEntries(block);
}

/** Some servers give every block the same index, start one block twice, or never start it. */
function blocksOf(events: JsonObject[]): { start: JsonObject; deltas: JsonObject[] }[] {
  const blocks: { index: unknown; start: JsonObject; deltas: JsonObject[] }[] = [];
  for (const { type, index, content_block, delta } of events) {
    const open = blocks.findLast((block) => block.index === index);
    const start = objectIn(content_block);
    const isAgain = Boolean(start.id) && start.id === open?.start.id && start.name === open?.start.name;
    if (type === "content_block_start" && !isAgain) blocks.push({ index, start, deltas: [] });
    if (type !== "content_block_delta") continue;
    const piece = objectIn(delta);
    if (open) open.deltas.push(piece);
    else blocks.push({ index, start: { type: BLOCK_TYPES[textIn(piece.type)] ?? "text" }, deltas: [piece] });
  }
  return blocks;
}

/** How a block looks when it starts, and the deltas that then fill it. */
function unfold(block: JsonObject): { empty: JsonObject; deltas: JsonObject[] } {
  const { type, text, citations, thinking, signature, input } = block;
  if (type === "text") {
    const cited = objectsIn(citations).map((citation) => ({ type: "citations_delta", citation }));
    const empty = { ...block, text: "", ...(cited.length > 0 && { citations: [] }) };
    return { empty, deltas: [...cited, { type: "text_delta", text }] };
  }
  if (type === "thinking") {
    const deltas = [
      { type: "thinking_delta", thinking },
      { type: "signature_delta", signature: signature ?? "" },
    ];
    return { empty: { ...block, thinking: "", signature: "" }, deltas };
  }
  if (!textIn(type).endsWith("tool_use")) return { empty: block, deltas: [] };
  const partial_json = typeof input === "string" ? input : JSON.stringify(input ?? {});
  return { empty: { ...block, input: {} }, deltas: [{ type: "input_json_delta", partial_json }] };
}

function blockEvents(block: JsonObject, index: number): JsonObject[] {
  const { empty, deltas } = unfold(block);
  return [
    { type: "content_block_start", index, content_block: empty },
    ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
    { type: "content_block_stop", index },
  ];
}

export const streaming: Streaming = {
  joinEvents(events) {
    const ofType = (wanted: string) => events.filter(({ type }) => type === wanted);
    const [start] = ofType("message_start");
    if (!start || ofType("message_stop").length === 0) return undefined;
    const blocks = blocksOf(events).map(({ start, deltas }) => joinBlock(start, deltas));
    let message = objectIn(start.message);
    for (const { type: _type, delta, usage, ...rest } of ofType("message_delta")) {
      // Counts are totals so far, and null where there is nothing new.
      const counts = { ...objectIn(message.usage), ...withoutNulls(objectIn(usage)) };
      message = { ...message, ...rest, ...objectIn(delta), usage: counts };
    }
    return { ...message, content: [...objectsIn(message.content), ...blocks] };
  },

  events({ content, stop_reason, stop_sequence = null, stop_details, ...reply }, body) {
    const blocks = objectsIn(content);
    const usage = { input_tokens: 0, output_tokens: 0, ...objectIn(reply.usage) };
    const head = { id: newId("msg_"), type: "message", role: "assistant", model: body.model, ...reply };
    const reason = stop_reason ?? (blocks.some(({ type }) => type === "tool_use") ? "tool_use" : "end_turn");
    const delta = { stop_reason: reason, stop_sequence, stop_details, container: reply.container };
    const events: JsonObject[] = [
      { type: "message_start", message: { ...head, content: [], stop_reason: null, stop_sequence: null, usage } },
      ...blocks.flatMap(blockEvents),
      { type: "message_delta", delta, usage, context_management: reply.context_management },
      { type: "message_stop" },
    ];
    return events.map((data) => ({ name: textIn(data.type), data }));
  },
};
