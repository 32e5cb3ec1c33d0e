import { isObject, type JsonObject } from "../../../core/json.js";
import { newId, objectIn, objectsIn, type Streaming, textIn, withoutNulls } from "../wire.js";

/** Some servers repeat these in every chunk. Any other text comes in pieces. */
const SENT_WHOLE = new Set(["role", "id", "type", "name"]);

function addDelta(sofar: JsonObject, delta: JsonObject): JsonObject {
  const added = Object.entries(delta).map(([key, piece]) => {
    const before = Object.hasOwn(sofar, key) ? sofar[key] : undefined;
    if (typeof piece === "string" && typeof before === "string")
      return [key, SENT_WHOLE.has(key) ? before || piece : before + piece];
    if (Array.isArray(piece) && Array.isArray(before)) return [key, [...before, ...piece]];
    return [key, isObject(piece) && isObject(before) ? addDelta(before, piece) : (piece ?? before ?? null)];
  });
  return { ...sofar, ...Object.fromEntries(added) };
}

/** Some servers give no index, or give every call the same one. A piece that names a tool may then start a new call. */
function joinCalls(pieces: JsonObject[]): JsonObject[] {
  const calls: { index: unknown; call: JsonObject }[] = [];
  for (const { index, ...piece } of pieces) {
    const open = calls.findLast((entry) => entry.index === index || index === undefined);
    const hasOtherId = piece.id && open?.call.id && piece.id !== open.call.id;
    const startsAnother = objectIn(piece.function).name && (hasOtherId || (index === undefined && !piece.id));
    if (open && !startsAnother) open.call = addDelta(open.call, piece);
    else calls.push({ index, call: piece });
  }
  return calls.map(({ call }) => call);
}

function callPiece(call: JsonObject, index: number): JsonObject {
  if (!isObject(call.function)) return { ...call, index };
  const args = call.function.arguments;
  const text = typeof args === "string" ? args : JSON.stringify(args ?? {});
  return { type: "function", ...call, index, function: { ...call.function, arguments: text } };
}

export const streaming: Streaming = {
  joinEvents(chunks) {
    const choices = chunks.flatMap((chunk) => objectsIn(chunk.choices)).filter(({ index }) => !index);
    const failed = choices.find(({ error, finish_reason }) => error || finish_reason === "error");
    if (failed) return { error: failed.error || "the stream ended in an error" };
    const end = choices.findLast(({ finish_reason }) => textIn(finish_reason));
    if (!end) return undefined;
    const { delta: _last, ...choice } = end;
    const deltas = choices.map(({ delta }) => objectIn(delta));
    const calls = joinCalls(deltas.flatMap((delta) => objectsIn(delta.tool_calls)));
    const said = deltas
      .map(({ tool_calls: _calls, ...rest }) => rest)
      .reduce(addDelta, { role: "assistant", content: null });
    return {
      ...Object.fromEntries(chunks.flatMap((chunk) => Object.entries(withoutNulls(chunk)))),
      object: "chat.completion",
      choices: [{ ...choice, index: 0, message: { ...said, ...(calls.length > 0 && { tool_calls: calls }) } }],
    };
  },

  events({ choices, usage, ...reply }, body) {
    const { message, finish_reason, logprobs, ...choice } = objectsIn(choices)[0] ?? {};
    const { tool_calls, ...said } = objectIn(message);
    const calls = objectsIn(tool_calls).map(callPiece);
    const head = { id: newId("chatcmpl-"), created: 0, model: body.model, ...reply, object: "chat.completion.chunk" };
    const chunk = (delta: JsonObject, rest: JsonObject = {}) => ({
      ...head,
      choices: [{ ...rest, index: 0, delta, finish_reason: rest.finish_reason ?? null }],
    });
    const reason = finish_reason || (calls.length > 0 ? "tool_calls" : "stop");
    const chunks = [
      chunk({ ...said, role: "assistant" }),
      ...calls.map((call) => chunk({ tool_calls: [call] })),
      chunk({}, { ...choice, logprobs, finish_reason: reason }),
      // A client that did not ask for usage may not expect a chunk with no choice.
      ...(usage && objectIn(body.stream_options).include_usage ? [{ ...head, choices: [], usage }] : []),
    ];
    return [...chunks, "[DONE]"].map((data) => ({ data }));
  },
};
