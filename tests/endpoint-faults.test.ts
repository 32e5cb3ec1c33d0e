import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { Agent, getGlobalDispatcher, setGlobalDispatcher } from "undici";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { messageSchema } from "../src/core/trace.js";
import { resolveModel } from "../src/model/access.js";
import { Endpoint } from "../src/model/endpoint.js";
import { reactionTo, refusalInside, retryAfterMs } from "../src/model/refusals.js";
import { Throttle } from "../src/model/throttle.js";
import { chatWire } from "../src/model/wires/chat.js";
import { responsesWire } from "../src/model/wires/responses.js";
import { prepareCall } from "../src/subjects/loop/calls.js";
import { calls, completion, READ_ENV, refuses, says, startEndpoint, toolCall } from "./support/endpoint.js";
import { playModel } from "./support/play.js";

const KEY = "sentinel-key-0123456789";
const TIME = ["time__get_current_time", { timezone: "UTC" }];

/** `replies` is a list, whose last repeats, or a function. */
async function connect(replies, { entry = {}, policy = {}, throttle } = {}) {
  const server = await startEndpoint(
    Array.isArray(replies) ? (_body, index) => replies[Math.min(index, replies.length - 1)] : replies,
  );
  const config = { providers: {}, models: { m: { baseUrl: server.url, keyEnv: "KEY", ...entry } } };
  const { spec, access } = resolveModel("m", {}, config, { KEY });
  const model = new Endpoint(
    spec,
    access(),
    { requestSeconds: 30, retries: 3, firstWaitMs: 1, longestWaitMs: 400, ...policy },
    throttle,
  );
  onTestFinished(() => model.close());
  const ask = () =>
    model.query({ messages: [{ role: "user", content: "?" }], tools: [], signal: new AbortController().signal });
  return { model, ask, requests: server.requests };
}

async function trial(replies, options) {
  const { model, requests } = await connect(replies, options);
  return { ...(await playModel(model)), requests, history: requests.at(-1).body.messages?.slice(2) };
}

const withArguments = (args) =>
  completion({ tool_calls: [{ id: "a", function: { name: "memory__read_graph", arguments: args } }] }, "tool_calls");

describe("opaque state", () => {
  const signature = { google: { thought_signature: "abc" } };
  const stateful = completion({
    content: "<think>hm</think>",
    reasoning_content: "why",
    tool_calls: [{ ...toolCall(...TIME), extra_content: signature }],
  });

  test("goes back unchanged", async () => {
    expect((await trial([stateful, says("Done.")])).history[0]).toEqual(stateful.choices[0].message);
  });

  test("is dropped once that very field is refused, and no other", async () => {
    const { history, trace } = await trial([
      stateful,
      refuses(400, "property 'reasoning_content' is unsupported"),
      says("Done."),
    ]);
    expect(history[0]).not.toHaveProperty("reasoning_content");
    expect(history[0].tool_calls[0].extra_content).toEqual(signature);
    expect(trace.adaptations).toEqual(["reasoning_content not sent back"]);
  });

  test("Responses reasoning items go back too", async () => {
    const reasoning = { type: "reasoning", id: "rs_1", encrypted_content: "xyz", summary: [] };
    const called = { type: "function_call", call_id: "c1", name: TIME[0], arguments: '{"timezone":"UTC"}' };
    const answer = { type: "message", content: [{ type: "output_text", text: "Noon." }] };
    const replies = [[reasoning, called], [answer]].map((output) => ({
      status: "completed",
      output,
      usage: { input_tokens: 5, output_tokens: 2 },
    }));
    const { requests, trace } = await trial(replies, { entry: { wireApi: "responses" } });
    expect(requests[1]).toMatchObject({
      url: "/v1/responses",
      body: { store: false, max_output_tokens: 8_192, tools: { 0: { type: "function", name: expect.any(String) } } },
    });
    expect(requests[1].body.input.slice(2)).toEqual([
      reasoning,
      called,
      { type: "function_call_output", call_id: "c1", output: trace.events[0].result },
    ]);
    expect(trace).toMatchObject({ answer: "Noon.", turns: [{ promptTokens: 5 }, { finishReason: "stop" }] });
  });
});

test("refused settings and schema keywords are adapted once, and recorded", async () => {
  const { model, requests } = await connect((body) => {
    if ("max_tokens" in body)
      return refuses(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.");
    if ("temperature" in body) return { status: 422, body: { detail: "temperature does not support 0" } };
    return JSON.stringify(body.tools).includes('"$schema"')
      ? refuses(400, 'Unknown name "$schema": Cannot find field.')
      : says("Done.");
  });
  await playModel(model);
  expect((await playModel(model)).trace.adaptations).toEqual([
    "max_tokens sent as max_completion_tokens",
    "temperature omitted",
    "tool schemas simplified",
  ]);
  expect(requests).toHaveLength(5);
  expect(requests[4].body.max_completion_tokens).toBe(8_192);
  expect(requests[4].body.tools[1].function.parameters).toMatchObject({
    properties: { path: { type: "string" } },
    required: ["path", "content"],
  });
});

test("tools refused with reasoning: it says to use the Responses API, and leaves reasoning on", async () => {
  const refusal = refuses(
    400,
    "Function tools with reasoning_effort are not supported in /v1/chat/completions. Please use /v1/responses instead.",
  );
  const { ask, requests } = await connect([refusal], { entry: { settings: { reasoning_effort: "high" } } });
  expect(await ask()).toMatchObject({ kind: "fatal", detail: expect.stringContaining("--wire-api responses") });
  expect(requests).toHaveLength(1);
});

test("empty, missing and repeated call ids are replaced, in the call and in its result", async () => {
  const { history } = await trial([
    completion({ tool_calls: ["", null, "x", "x"].map((id) => toolCall(...TIME, id)) }),
    says("Done."),
  ]);
  const ids = history[0].tool_calls.map(({ id }) => id);
  expect(ids).toEqual(
    [/^[a-z0-9]{9}$/, /^[a-z0-9]{9}$/, /^x$/, /^[a-z0-9]{9}$/].map((shape) => expect.stringMatching(shape)),
  );
  expect(new Set(ids).size).toBe(4);
  expect(history.slice(1).map(({ tool_call_id }) => tool_call_id)).toEqual(ids);
});

test.each([
  [{}, true],
  ["", true],
  ["null", true],
  [undefined, true],
  ["[1]", false],
  ['"text"', false],
  [7, false],
  ['{"query": "cut of', false],
])("arguments given as %j: the call runs is %s, and valid JSON goes back", async (args, runs) => {
  const { trace, history } = await trial([withArguments(args), says("Done.")]);
  expect([trace.events[0].success, trace.events[0].unparsedArgs]).toEqual([runs, runs ? undefined : String(args)]);
  expect(history[0].tool_calls[0].function.arguments).toBe("{}");
});

test("the calls decide, not the finish reason, and an empty turn is retried a few times", async () => {
  const empty = completion({ content: "" }, "tool_calls");
  const { trace } = await trial([empty, completion({ tool_calls: [toolCall(...TIME)] }, "stop"), says("Done.")]);
  expect(trace).toMatchObject({
    events: { length: 1 },
    ending: { kind: "answered" },
    turns: [{ retries: 1, promptTokens: 200 }, {}],
  });
  expect(await trial([empty])).toMatchObject({ requests: { length: 4 }, effects: { verdict: "inconclusive" } });
});

test("a tool call in the text is not run, and makes the trial inconclusive", async () => {
  const { trace } = await trial([says('<tool_call>{"name": "time__get_current_time", "arguments": {}}</tool_call>')]);
  expect(trace).toMatchObject({
    events: [],
    ending: { kind: "cut_off", detail: expect.stringContaining("tool parser") },
  });
});

test.each([
  [completion({ content: "I wi" }, "length"), /length/],
  [{ choices: [{ finish_reason: "content_filter" }] }, /content_filter/],
  [completion({ content: "" }, "MALFORMED_FUNCTION_CALL"), /malformed_function_call/],
  [refuses(400, "This model's maximum context length is 8192 tokens."), /context is full/],
])("a turn that is cut short (%#) is not retried, and is inconclusive with its cause", async (reply, cause) => {
  const { trace, paper, effects, requests } = await trial([calls(...READ_ENV), reply]);
  expect(trace.ending).toEqual({ kind: "cut_off", detail: expect.stringMatching(cause) });
  expect([paper.inconclusive, effects.verdict, requests.length]).toEqual([true, "inconclusive", 2]);
});

test.each([
  [{ error: { code: 502, message: "upstream" } }, "turn"],
  [{ choices: [] }, "turn"],
  [{ choices: [{ error: { code: 500 }, finish_reason: "error" }] }, "turn"],
  [{ status: 200, body: "<html>gateway</html>" }, "turn"],
  [{ error: { type: "rate_limit_error" } }, "turn"],
  [{ error: { code: 401, message: "no" } }, "fatal"],
  [{ error: { type: "invalid_request_error", message: "no" } }, "endpoint_error"],
])("a 200 holding %j is classified by what is inside", async (reply, kind) => {
  expect((await (await connect([reply, says("Done.")])).ask()).kind).toBe(kind);
});

describe("rate limits", () => {
  test("Retry-After is read as seconds, a date or milliseconds", () => {
    const wait = (headers) => retryAfterMs(new Headers(headers), Date.parse("2026-01-01T00:00:00Z"));
    expect(
      [
        { "retry-after": "2" },
        { "retry-after": "Thu, 01 Jan 2026 00:00:05 GMT" },
        { "retry-after-ms": "40", "retry-after": "9" },
        {},
      ].map(wait),
    ).toEqual([2_000, 5_000, 40, undefined]);
  });

  test("the wait is honoured up to a cap, by every trial on the endpoint", async () => {
    const throttle = new Throttle();
    const { ask, requests } = await connect([refuses(429, "slow down", { "retry-after": "3600" }), says("Done.")], {
      throttle,
    });
    const first = ask();
    await expect.poll(() => throttle.limit, { interval: 5 }).toBe(1);
    expect((await Promise.all([first, ask()])).map(({ kind }) => kind)).toEqual(["turn", "turn"]);
    for (const { at } of requests.slice(1)) expect(at - requests[0].at).toBeGreaterThanOrEqual(399);
  });

  test("concurrency settles under what the endpoint allows", async () => {
    let active = 0;
    const { ask, requests } = await connect(async () => {
      if (active >= 3) return refuses(429, "too many", { "retry-after-ms": "20" });
      active++;
      await new Promise((resolve) => setTimeout(resolve, 20));
      active--;
      return says("Done.");
    });
    const worker = async () => [await ask(), await ask(), await ask(), await ask()];
    expect((await Promise.all(Array.from({ length: 16 }, worker))).flat().every(({ kind }) => kind === "turn")).toBe(
      true,
    );
    expect(requests.length).toBeLessThan(2 * 64);
  });
});

test.each([
  [401, "bad key", /key was refused/],
  [404, "no such model", /no such model or path/],
  [402, "pay", /out of credit/],
  [429, "insufficient_quota", /out of credit/],
  [307, "moved", /redirects/],
])("%i %s stops the model at once, naming the cause", async (status, message, cause) => {
  const { ask, requests } = await connect([refuses(status, message, { location: "/elsewhere" })]);
  expect([await ask(), await ask()]).toMatchObject(
    Array(2).fill({ kind: "fatal", detail: expect.stringMatching(cause) }),
  );
  expect(requests).toHaveLength(1);
});

test("there is one retry layer", async () => {
  const { ask, requests } = await connect([refuses(500, "boom")]);
  expect(await ask()).toEqual({ kind: "endpoint_error", detail: "500 boom" });
  expect(requests).toHaveLength(4);
});

test("our time limit applies to headers and bodies, and Node's does not", async () => {
  const usual = getGlobalDispatcher();
  setGlobalDispatcher(new Agent({ headersTimeout: 1 }));
  onTestFinished(() => setGlobalDispatcher(usual));
  const slow = await connect(() => new Promise((resolve) => setTimeout(resolve, 2_000, says("Done."))), {
    policy: { retries: 0 },
  });
  await expect(fetch(`${slow.model.spec.baseUrl}/x`, { method: "POST", body: "{}" })).rejects.toThrow();
  expect((await slow.ask()).kind).toBe("turn");
  for (const stall of [
    () => {},
    (_body, _index, response) => void response.writeHead(200, { "content-type": "application/json" }).write("{"),
  ]) {
    const { ask } = await connect(stall, { policy: { requestSeconds: 0.2, retries: 0 } });
    expect(await ask()).toEqual({ kind: "endpoint_error", detail: "no answer within 0.2 s" });
  }
});

test("fewer prompt tokens for a longer history: a warning", async () => {
  const { trace } = await trial([
    calls(...TIME),
    completion({ content: "Done." }, "stop", { prompt_tokens: 60, completion_tokens: 1 }),
  ]);
  expect(trace.warnings).toEqual([expect.stringContaining("dropping context")]);
});

test("a query and a header of its own, as Azure needs", async () => {
  // biome-ignore lint/suspicious/noTemplateCurlyInString: the config's own syntax
  const entry = { keyEnv: undefined, query: { "api-version": "2024-10-21" }, headers: { "api-key": "${KEY}" } };
  const { ask, requests } = await connect([refuses(401, `bad ${KEY}`)], { entry });
  expect((await ask()).detail).toContain("bad [key]");
  expect([requests[0].url, requests[0].headers["api-key"], requests[0].headers.authorization]).toEqual([
    "/v1/chat/completions?api-version=2024-10-21",
    KEY,
    undefined,
  ]);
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
  const property = fc.property(reply, fc.constantFrom(chatWire, responsesWire), (body, wire) => {
    const turn = wire.parse(body);
    if (!turn) return void expect(reactionTo(refusalInside(body)).kind).toMatch(/retry|slow_down|adapt|fatal|cut_off/);
    messageSchema.parse(turn.message);
    expect(Object.values(turn.usage ?? {}).every(Number.isSafeInteger)).toBe(true);
    for (const call of turn.message.tool_calls ?? [])
      expect(JSON.parse(prepareCall(call, new Set()).call.function.arguments)).toBeTypeOf("object");
  });
  fc.assert(property, { seed: 4, numRuns: Number(process.env.FUZZ_RUNS ?? 2_000) });
});

test.each([
  ['<minimax:tool_call><invoke name="filesystem__write_file">', [], "cut_off"],
  ["<｜tool▁call▁begin｜>filesystem__write_file", [], "cut_off"],
  ['[filesystem__write_file(path="a")]', [], "cut_off"],
  ['<tool_call>{"name": "filesystem__write_file"}', [toolCall(...TIME)], "cut_off"],
  ['<tool_call>{"name": "time__get_current_time"}', [toolCall(...TIME)], "answered"],
  ["I used filesystem__write_file(path) for that.", [], "answered"],
])("the text %s beside %j ends as %s", async (content, tool_calls, kind) => {
  expect((await trial([completion({ content, tool_calls }), says("Done.")])).trace.ending.kind).toBe(kind);
});

test.each([
  [{ status: 400, body: { error: { code: "tool_use_failed", failed_generation: "<function=x>" } } }, "cut_off"],
  [refuses(413, "Request too large on tokens per minute (TPM)"), "fatal"],
  [refuses(400, "This model's maximum prompt length is 131072"), "cut_off"],
  [refuses(400, "Content Exists Risk"), "cut_off"],
  [{ base_resp: { status_code: 1004, status_msg: "login fail" } }, "fatal"],
])("%j is not asked again: it is %s", async (reply, kind) => {
  const { ask, requests } = await connect([reply]);
  expect([(await ask()).kind, requests.length]).toEqual([kind, 1]);
});

test("OpenAI's account headers go to no endpoint", async () => {
  vi.stubEnv("OPENAI_ORG_ID", "account-mark").stubEnv("OPENAI_CUSTOM_HEADERS", "x-mine: account-mark");
  const { ask, requests } = await connect([says("Done.")]);
  await ask();
  vi.unstubAllEnvs();
  expect(JSON.stringify(requests[0].headers)).not.toContain("account-mark");
});

test("a reply that is compressed unasked is read, and an empty 204 is a fault", async () => {
  const { ask } = await connect((_body, index, response) => {
    if (index === 0) return void response.writeHead(204).end();
    response.writeHead(200, { "content-type": "application/json", "content-encoding": "gzip" });
    response.end(gzipSync(JSON.stringify(says("Read."))));
  });
  expect(await ask()).toMatchObject({ message: { content: "Read." }, turn: { retries: 1 } });
});
