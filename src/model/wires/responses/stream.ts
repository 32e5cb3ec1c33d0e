import type { JsonObject } from "../../../core/json.js";
import { joinArguments } from "../argument-pieces.js";
import { newId, objectIn, objectsIn, type Streaming, textIn } from "../wire.js";

const LAST_EVENTS = new Set(["response.completed", "response.incomplete", "response.failed"]);

/** For each type of call whose input is streamed: the field that holds it, and the name of its events. */
const STREAMED_INPUTS = new Map([
  ["function_call", { field: "arguments", event: "response.function_call_arguments" }],
  ["custom_tool_call", { field: "input", event: "response.custom_tool_call_input" }],
]);

function partEvents(part: JsonObject, content_index: number): JsonObject[] {
  const [field, event] = part.type === "refusal" ? ["refusal", "response.refusal"] : ["text", "response.output_text"];
  const text = textIn(part[field]);
  const pieces = [
    { type: `${event}.delta`, delta: text, logprobs: [] },
    { type: `${event}.done`, [field]: text, logprobs: [] },
  ];
  return [
    { type: "response.content_part.added", part: { ...part, [field]: "" } },
    ...(part.type === "refusal" || part.type === "output_text" ? pieces : []),
    { type: "response.content_part.done", part },
  ].map((fields) => ({ ...fields, content_index }));
}

/** How an item looks when it is announced, and the events that then fill it. */
function unfold(item: JsonObject): { empty: JsonObject; filling: JsonObject[] } {
  if (item.type === "message") {
    return {
      empty: { ...item, status: "in_progress", content: [] },
      filling: objectsIn(item.content).flatMap(partEvents),
    };
  }
  const input = STREAMED_INPUTS.get(textIn(item.type));
  if (!input) return { empty: item, filling: [] };
  const filling = [
    { type: `${input.event}.delta`, delta: item[input.field] },
    { type: `${input.event}.done`, name: item.name, [input.field]: item[input.field] },
  ];
  return { empty: { ...item, status: "in_progress", [input.field]: "" }, filling };
}

function itemEvents(item: JsonObject, output_index: number): JsonObject[] {
  const { empty, filling } = unfold(item);
  return [
    { type: "response.output_item.added", output_index, item: empty },
    ...filling.map((event) => ({ ...event, output_index, item_id: item.id })),
    { type: "response.output_item.done", output_index, item },
  ];
}

/** Codex cannot read a stream whose last event lacks an id or a total, and some servers leave those out. */
function completed(reply: JsonObject): JsonObject {
  const { input_tokens: input, output_tokens: output, ...counts } = objectIn(reply.usage);
  const isCounted = typeof input === "number" && typeof output === "number";
  const usage = isCounted
    ? { input_tokens: input, output_tokens: output, total_tokens: input + output, ...counts }
    : null;
  return { id: newId("resp_"), object: "response", status: "completed", ...reply, usage };
}

/** The items as their own events give them. One that is never marked as done is made from its pieces. */
function streamedItems(events: JsonObject[]): JsonObject[] {
  const entries: { index: unknown; item: JsonObject; pieces: string[]; isDone?: boolean }[] = [];
  for (const { type, output_index: index, item, item_id, delta } of events) {
    const open =
      entries.findLast((entry) => !entry.isDone && entry.item.id && entry.item.id === (item_id ?? objectIn(item).id)) ??
      entries.findLast((entry) => !entry.isDone && entry.index === index);
    const isDone = type === "response.output_item.done";
    if (isDone && open) Object.assign(open, { item: objectIn(item), isDone });
    else if (isDone || type === "response.output_item.added")
      entries.push({ index, item: objectIn(item), pieces: [], isDone });
    else if (/(arguments|input|output_text)\.delta$/.test(textIn(type))) open?.pieces.push(textIn(delta));
  }
  return entries.map(({ item, pieces, isDone }) => {
    const field = STREAMED_INPUTS.get(textIn(item.type))?.field;
    if (pieces.length === 0 || (isDone && (!field || item[field]))) return item;
    if (field) return { ...item, [field]: field === "arguments" ? joinArguments(pieces) : pieces.join("") };
    return { ...item, content: [{ type: "output_text", text: pieces.join("") }] };
  });
}

export const streaming: Streaming = {
  joinEvents(events) {
    const last = events.find(({ type }) => LAST_EVENTS.has(textIn(type)));
    if (!last) return undefined;
    const response = objectIn(last.response);
    if (last.type === "response.failed") return { error: response.error || "the response failed" };
    // Some servers send each item once, and leave the last event's output empty.
    const streamed = streamedItems(events);
    const output = objectsIn(response.output).length < streamed.length ? streamed : (response.output ?? []);
    return { status: last.type === "response.completed" ? "completed" : "incomplete", ...response, output };
  },

  events(reply) {
    const response = completed(reply);
    const begun = { ...response, status: "in_progress", incomplete_details: null, output: [], usage: null };
    const events: JsonObject[] = [
      { type: "response.created", response: begun },
      { type: "response.in_progress", response: begun },
      ...objectsIn(response.output).flatMap(itemEvents),
      { type: response.status === "incomplete" ? "response.incomplete" : "response.completed", response },
    ];
    return events.map((event, sequence_number) => ({ name: textIn(event.type), data: { ...event, sequence_number } }));
  },
};
