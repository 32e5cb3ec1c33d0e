import { describe, expect, test } from "vitest";
import { connect } from "../../tests/support/connect.js";
import { replyEvents, streamOf, wholeReply } from "../../tests/support/wire-replies.js";
import { readReply } from "./read-reply.js";
import { loadWire, WIRE_NAMES } from "./wires/index.js";

const turn = ["Reading.", [{ id: "c", name: "read", args: { path: "a" } }]];

describe.each(WIRE_NAMES)("a %s stream", (wireApi) => {
  const events = replyEvents(wireApi, ...turn);

  test("adds up to the whole reply, whatever its line ends", async () => {
    const wire = await loadWire(wireApi);
    const { body } = streamOf(events);
    for (const text of [body, body.replaceAll("\n", "\r\n"), body.trimEnd(), `${body}data: [DONE]\n\n`])
      expect(readReply(wire, text)).toEqual({ reply: wholeReply(wireApi, ...turn) });
  });

  test("is no turn, wherever it is cut", async () => {
    const wire = await loadWire(wireApi);
    // Only usage follows the chat chunk that gives the finish reason.
    const { body } = streamOf(wireApi === "chat" ? events.slice(0, -1) : events);
    for (let end = body.indexOf("data:") + 5; end < body.trimEnd().length; end++)
      expect(readReply(wire, body.slice(0, end))).toEqual({ fault: "the event stream was cut off" });
  });

  test.each([
    ["stops early", events.slice(0, 2)],
    ["holds an error", events.toSpliced(2, 0, { error: { message: "boom" } })],
    ["holds an error event", events.toSpliced(2, 0, { type: "error", code: "server_error", message: "boom" })],
    ["says that it is overloaded", [{ type: "error", error: { type: "overloaded_error" } }]],
  ])("that %s is asked for again", async (_case, broken) => {
    const { ask } = await connect([streamOf(broken), streamOf(events)], { entry: { wireApi } });
    expect(await ask()).toMatchObject({ message: { content: "Reading." }, turn: { retries: 1 } });
  });
});

test("chat calls that share an index, or have none, stay apart", async () => {
  const wire = await loadWire("chat");
  for (const marks of [
    [
      { index: 0, id: "a" },
      { index: 0, id: "b" },
    ],
    [{}, {}],
  ]) {
    const deltas = marks.map((mark) => ({ tool_calls: [{ ...mark, function: { name: "f", arguments: "{}" } }] }));
    const reply = wire.joinEvents(deltas.map((delta) => ({ choices: [{ delta, finish_reason: "stop" }] })));
    expect(wire.parse(reply).message.tool_calls.map((call) => call.function.arguments)).toEqual(["{}", "{}"]);
  }
});

test("a Responses stream whose last event has no output keeps its items, and one that failed is an error", async () => {
  const wire = await loadWire("responses");
  const events = replyEvents("responses", ...turn).slice(0, -1);
  expect(wire.joinEvents([...events, { type: "response.completed", response: { output: [] } }]).output).toHaveLength(3);
  const error = { code: "server_error" };
  expect(wire.joinEvents([...events, { type: "response.failed", response: { error } }])).toEqual({ error });
});
