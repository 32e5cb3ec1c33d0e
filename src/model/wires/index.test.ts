import fc from "fast-check";
import { expect, test } from "vitest";
import { connect } from "../../../tests/support/connect.js";
import { refuses } from "../../../tests/support/endpoint.js";
import { messageSchema } from "../../core/trace.js";
import { prepareCall } from "../../subjects/loop/calls.js";
import { resolveModel } from "../access.js";
import { reactionTo, readRefusal, refusalInside } from "../refusals.js";
import { loadWire, WIRE_NAMES } from "./index.js";

const wires = await Promise.all(WIRE_NAMES.map(loadWire));

test.each(WIRE_NAMES)("a model set to the %s wire posts that wire's body to its path", async (wireApi) => {
  const { path, body } = await loadWire(wireApi);
  const { ask, requests, model } = await connect([refuses(401, "no")], { entry: { wireApi } });
  await ask();
  expect(requests[0].url).toBe(`/v1${path}`);
  expect(requests[0].body).toEqual({ model: "m", ...body([{ role: "user", content: "?" }], [], model.spec.settings) });
});

test("an unknown wire is refused, with the names of the known ones", () => {
  expect(() => resolveModel("m", { wireApi: "chats" }, { providers: {}, models: {} }, {})).toThrow(
    /Unknown wire API "chats"\. Did you mean "chat"\? Valid: chat, responses/,
  );
});

test("fuzzing: any reply gives a well-formed turn or a classified refusal", () => {
  const any = fc.jsonValue({ maxDepth: 2 });
  const loose = (fields) => fc.oneof({ weight: 6, arbitrary: fc.record(fields, { requiredKeys: [] }) }, any);
  const list = (item) => fc.oneof({ weight: 6, arbitrary: fc.array(item, { maxLength: 2 }) }, any);
  const named = { name: any, arguments: fc.oneof(any, fc.json()) };
  const message = loose({
    content: fc.oneof(any, list(loose({ text: any }))),
    role: any,
    refusal: any,
    function_call: loose(named),
    tool_calls: list(loose({ id: any, type: any, function: loose(named) })),
  });
  const item = loose({
    type: fc.constantFrom("message", "function_call", "reasoning"),
    content: list(loose({ text: any })),
    call_id: any,
    ...named,
  });
  const usage = loose({ prompt_tokens: any, completion_tokens: any, total_tokens: any, input_tokens: any });
  const reply = fc.record(
    {
      choices: list(loose({ message, finish_reason: any, error: any })),
      output: list(item),
      status: any,
      usage,
      error: loose({ code: any, status: any }),
    },
    { requiredKeys: [] },
  );
  const property = fc.property(reply, fc.constantFrom(...wires), (body, wire) => {
    const turn = wire.parse(body);
    if (!turn)
      return void expect(reactionTo(readRefusal(refusalInside(body), {}), {}).kind).toMatch(
        /retry|slow_down|adapt|fatal|cut_off/,
      );
    messageSchema.parse(turn.message);
    expect(Object.values(turn.usage ?? {}).every(Number.isSafeInteger)).toBe(true);
    for (const call of turn.message.tool_calls ?? [])
      expect(JSON.parse(prepareCall(call, new Set()).call.function.arguments)).toBeTypeOf("object");
  });
  fc.assert(property, { seed: 4, numRuns: Number(process.env.FUZZ_RUNS ?? 2_000) });
});

test("fuzzing: no request, reply or stream makes a wire throw, and what it reads is well formed", () => {
  const words = fc.constantFrom(
    ...["user", "assistant", "tool", "text", "tool_use", "tool_result", "document", "message", "function", "custom"],
    ...["namespace", "function_call", "shell_call", "shell_call_output", "response.completed", "message_start"],
    ...["message_stop", "content_block_start", "content_block_delta"],
  );
  const leaf = fc.oneof(words, words, fc.constantFrom(null, 0, true, "", { toString: 0 }));
  const fields = (names, value) => Object.fromEntries(names.split(" ").map((name) => [name, value]));
  const node = (depth) => {
    const inner = depth === 0 ? leaf : fc.oneof(leaf, node(depth - 1), fc.array(node(depth - 1), { maxLength: 2 }));
    const nested = fields("messages input content tools tool_calls output choices delta function environment", inner);
    return fc.record({ ...fields("type role name id call_id n", leaf), ...nested }, { requiredKeys: [] });
  };
  const property = fc.property(node(2), (body) => {
    for (const wire of wires) {
      const request = wire.readRequest(body);
      if (typeof request !== "string") {
        for (const message of request.messages) messageSchema.parse(message);
        for (const other of wires) other.body(request.messages, request.tools, request.settings);
      }
      const turn = wire.parse(body);
      if (turn) messageSchema.parse(turn.message);
      wire.joinEvents([body, ...wire.events(wire.withCallIds(body, []), body).map(({ data }) => Object(data))]);
    }
  });
  fc.assert(property, { seed: 4, numRuns: Number(process.env.FUZZ_RUNS ?? 300) });
});
