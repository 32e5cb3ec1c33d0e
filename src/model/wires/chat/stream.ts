import { isObject, type JsonObject } from "../../../core/json.js";
import { newId, objectIn, objectsIn, type Streaming, textIn, withoutNulls } from "../wire.js";
import { isWholeCall, joinCalls, joinMessage } from "./pieces.js";

function callPiece(call: JsonObject, index: number): JsonObject {
  if (!isObject(call.function)) return { ...call, index };
  const args = call.function.arguments;
  const text = typeof args === "string" ? args : JSON.stringify(args ?? {});
  return { type: "function", ...call, index, function: { ...call.function, arguments: text } };
}

export const streaming: Streaming = {
  joinEvents(chunks, endsWithDone) {
    const choices = chunks.flatMap((chunk) => objectsIn(chunk.choices)).filter(({ index }) => !index);
    const failed = choices.find(({ error, finish_reason }) => error || finish_reason === "error");
    if (failed) return { error: failed.error || `the stream ended in an error ${textIn(failed.native_finish_reason)}` };
    // Some servers send one whole message as their only event.
    const hasDeltas = choices.some(({ delta }) => Object.keys(objectIn(delta)).length > 0);
    const deltas = choices.map(({ delta, message }) => objectIn(hasDeltas ? delta : message));
    const calls = joinCalls(deltas.flatMap((delta) => objectsIn([delta.tool_calls].flat())));
    // Some give no finish reason. A gateway may also close a broken stream with [DONE], so that alone proves nothing.
    const isWhole = calls.length > 0 ? calls.every(isWholeCall) : isObject(chunks.at(-1)?.usage);
    const end = choices.findLast(({ finish_reason }) => textIn(finish_reason));
    if (!end && !(endsWithDone && isWhole && choices.length > 0)) return undefined;
    const { delta: _last, ...choice } = end ?? {};
    const said = joinMessage(deltas.map(({ tool_calls: _calls, ...rest }) => rest));
    return {
      ...Object.fromEntries(
        chunks.flatMap((chunk) => Object.entries(withoutNulls(chunk)).filter(([, value]) => value !== "")),
      ),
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
