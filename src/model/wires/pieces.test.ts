import { expect, test } from "vitest";
import { streamOf } from "../../../tests/support/wire-replies.js";
import { readReply } from "../read-reply.js";
import { loadWire } from "./index.js";

const [A, B] = ['{"a":1}', '{"b":2}'];
const [ONE, TWO] = [[`f${A}`], [`f${A}`, `f${B}`]];

async function messageIn(wireApi, events, end = "") {
  const wire = await loadWire(wireApi);
  const { reply } = readReply(wire, streamOf(events).body + end);
  return reply && wire.parse(reply).message;
}

const callsIn = ({ tool_calls }) => tool_calls.map((call) => call.function.name + call.function.arguments);
const chunk = (delta) => ({ choices: [{ delta }] });
const piece = ([index, id, name, args]) => chunk({ tool_calls: [{ index, id, function: { name, arguments: args } }] });
const END = { choices: [{ finish_reason: "stop" }] };

// biome-ignore format: each piece is [index, id, name, arguments]
test.each([
  ["one index and no ids", [[0, "", "f", A], [0, "", "f", B]], TWO],
  ["one index, no ids, and names apart", [[0, "", "f", ""], [0, "", "", A], [0, "", "f", ""], [0, "", "", B]], TWO],
  ["one index, with the calls interleaved", [[0, "x", "f", '{"a"'], [0, "y", "f", ""], [0, "x", "", ":1}"], [0, "y", "", B]], TWO],
  ["one id for two indices", [[0, "x", "f", ""], [1, "x", "f", ""], [0, "x", "", A], [1, "x", "", B]], TWO],
  ["the name in each piece", [[0, "x", "f", '{"a"'], [0, "", "f", ":1}"], [0, "", "f", ""]], ONE],
  ["the name in each piece, and no index", [[null, "", "f", '{"a"'], [null, "", "f", ":1}"]], ONE],
  ["the name in pieces", [[0, "x", "f", ""], [0, "", "g", ""], [0, "", "", A]], [`fg${A}`]],
  ["the name last", [[0, "x", "", A], [0, "", "f", ""]], ONE],
  ["a new id on each piece", [[0, "x", "f", '{"a"'], [0, "y", "f", ":1}"]], ONE],
  ["a new index on each piece", [[0, "x", "f", ""], [1, "", "", '{"a"'], [2, "", "", ":1}"]], ONE],
  ["all the arguments so far in each piece", [[0, "x", "f", '{"a"'], [0, "", "", A]], ONE],
  ["the whole call again at the end", [[0, "x", "f", '{"a"'], [0, "", "", ":1}"], [0, "x", "f", A]], ONE],
  ["{} as a placeholder", [[0, "x", "f", "{}"], [0, "", "", A]], ONE],
  ["arguments as an object", [[0, "x", "f", { a: 1 }]], ONE],
])("a chat stream with %s", async (_oddity, pieces, expected) => {
  expect(callsIn(await messageIn("chat", [...pieces.map(piece), END]))).toEqual(expected);
});

test("[DONE] with no finish reason ends a whole call, and not half of one", async () => {
  const read = (args) => messageIn("chat", [piece([0, "x", "f", args])], "data: [DONE]\n\n");
  expect([callsIn(await read(A)), await read('{"a"')]).toEqual([ONE, undefined]);
});

test("thinking that is streamed as parts stays apart from the answer", async () => {
  const thinking = (text) => ({ type: "thinking", thinking: [{ type: "text", text }] });
  const contents = ["", [thinking("H")], [thinking("m.")], "Do", "ne."];
  const message = await messageIn("chat", [...contents.map((content) => chunk({ content })), END]);
  expect(message).toMatchObject({ content: "Done.", thinking_parts: [thinking("Hm.")] });
});

test("Messages blocks that share an index stay apart", async () => {
  const blocks = [A, B].flatMap((partial_json) => [
    { type: "content_block_start", index: 0, content_block: { type: "tool_use", id: partial_json, name: "f" } },
    { type: "content_block_delta", index: 0, delta: { type: "input_json_delta", partial_json } },
  ]);
  expect(
    callsIn(await messageIn("messages", [{ type: "message_start" }, ...blocks, { type: "message_stop" }])),
  ).toEqual(TWO);
});

test("Responses items that are never marked as done are made from their pieces", async () => {
  const items = [A, B].flatMap((delta) => [
    { type: "response.output_item.added", output_index: 0, item: { type: "function_call", name: "f", arguments: "" } },
    { type: "response.function_call_arguments.delta", output_index: 0, delta },
  ]);
  expect(callsIn(await messageIn("responses", [...items, { type: "response.completed" }]))).toEqual(TWO);
});
