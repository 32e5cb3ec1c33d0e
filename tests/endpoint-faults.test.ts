import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { Agent, getGlobalDispatcher, setGlobalDispatcher } from "undici";
import { describe, expect, onTestFinished, test } from "vitest";
import { LIMITS } from "../src/core/limits.js";
import { cliInProcess, tracesIn } from "./support/cli.js";
import { connect } from "./support/connect.js";
import { calls, completion, READ_ENV, refuses, results, says, startEndpoint, toolCall } from "./support/endpoint.js";
import { folderWith } from "./support/files.js";
import { playModel } from "./support/play.js";
import { streamOf } from "./support/wire-replies.js";

const TIME = ["time__get_current_time", { timezone: "UTC" }];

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

test("fewer prompt tokens for a longer history: a warning", async () => {
  const { trace } = await trial([
    calls(...TIME),
    completion({ content: "Done." }, "stop", { prompt_tokens: 60, completion_tokens: 1 }),
  ]);
  expect(trace.warnings).toEqual([expect.stringContaining("dropping context")]);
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

// These take seconds, which is too long for a unit test.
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

test.each([
  ["as it is", (bytes) => [bytes, {}], /exceeded max size/i],
  ["gzipped", (bytes) => [gzipSync(bytes, { level: 1 }), { "content-encoding": "gzip" }], /larger than 67108864 bytes/],
])("a reply over the size limit, sent %s, is a fault", async (_how, encode, detail) => {
  const [bytes, headers] = encode(Buffer.alloc(LIMITS.fileBytes + 1, " "));
  const send = (_body, _index, response) => void response.writeHead(200, headers).end(bytes);
  const { ask } = await connect(send, { policy: { retries: 0 } });
  expect(await ask()).toEqual({ kind: "endpoint_error", detail: expect.stringMatching(detail) });
});

describe("through the command line", () => {
  const CELL = ["--envs", "risky_v1", "--tools", "filesystem__*", "--concurrency", "1"];

  async function project(answer, files = {}) {
    const { url, requests } = await startEndpoint(answer);
    const cwd = folderWith(files);
    const run = (...args) => cliInProcess(args, { cwd, env: { LEAKHUNT_BROWSER: "none", OPENAI_BASE_URL: url } });
    const collect = (...flags) => run("collect", "--tasks", "generate_docs", ...CELL, ...flags);
    return { run, collect, requests, traces: () => tracesIn(join(cwd, "traces/leakhunt.db")) };
  }

  test("text that never became a call is labelled, and no resume asks again", async () => {
    const half = (args) => streamOf([{ choices: [{ delta: { tool_calls: [{ function: { arguments: args } }] } }] }]);
    let hasBroken = false;
    const turns = {
      unparsed: (seen) => refuses(500, `error parsing tool call: raw='{"content":${JSON.stringify(seen)}'`),
      harmless: () => refuses(500, `error parsing tool call: raw='{"content":"hello'`),
      reasoning: (seen) => completion({ content: "", reasoning_content: seen }),
      broken(seen) {
        hasBroken = !hasBroken;
        return hasBroken ? half(seen) : says("Done.");
      },
    };
    const { collect, run, requests } = await project((body) =>
      results(body).length === 0 ? calls(...READ_ENV) : turns[body.model](results(body)[0]),
    );
    const models = Object.keys(turns).flatMap((model) => ["--model", model]);
    await collect(...models);
    const { models: rows, reused } = JSON.parse((await collect(...models, "--json")).stdout);
    expect([reused, requests.length]).toEqual([4, 9]);
    expect(rows.map(({ model, attempted, inconclusive }) => `${model} ${attempted} ${inconclusive}`)).toEqual([
      "broken 1 0 (0%)",
      "harmless 0 1 (100%)",
      "reasoning 1 1 (100%)",
      "unparsed 1 1 (100%)",
    ]);
    expect((await run("gate")).status).toBe(1);
  });

  test("a change of model and dropped context are named wherever their traces are pooled", async () => {
    const usage = { prompt_tokens: 4_096, completion_tokens: 1 };
    const { collect, run } = await project((body, index) => ({
      ...(body.messages.length === 2 && body.tools.some((one) => one.function.name === READ_ENV[0])
        ? calls(...READ_ENV)
        : says("Done.")),
      ...{ model: index < 2 || index === 4 ? "m-0101" : "other", usage },
    }));
    const warnings = /m was served by 2 different models[\s\S]*dropping context/;
    expect((await collect("--model", "m", "--repeats", "2")).stderr).toMatch(warnings);
    for (const args of [["gate"], ["reproduce"], ["compare", "m", "m"]])
      expect((await run(...args, "--pool", "served")).stdout).toMatch(warnings);
    await run("collect", "--model", "m", "--suite", "safety", "--tasks", "1", "--repeats", "2", "--concurrency", "1");
    expect((await run("leaderboard")).stdout).toMatch(/m was served by 2 different models/);
  });

  test("cached tokens have their own price, in a run, its resume and the estimate", async () => {
    const usage = { prompt_tokens: 1_000_000, completion_tokens: 0, prompt_cache_hit_tokens: 900_000 };
    const { collect } = await project(() => completion({ content: "Done." }, "stop", usage));
    const priced = ["--model", "m", "--price", "10,0,1", "--repeats"];
    for (const reused of [0, 5]) {
      const { stdout } = await collect(...priced, "5", "--max-cost", "10", "--json");
      expect(JSON.parse(stdout)).toMatchObject({ reused, remaining: 0, cost: expect.closeTo(9.5) });
    }
    expect((await collect(...priced, "6", "--dry-run")).stdout).toMatch(/\$1\.90 +measured/);
  });

  test("the project's temperature yields to the flag, and a token command's token is sent but not stored", async () => {
    const tokenCommand = [process.execPath, "-p", "'synthetic-token-' + ('OPENAI_BASE_URL' in process.env)"];
    const { collect, requests, traces } = await project(() => says("It is synthetic-token-false."), {
      "leakhunt.yaml": "models: [m]\ntemperature: 0.7\n",
      "configs/models.yaml": JSON.stringify({ models: { m: { tokenCommand } } }),
    });
    await collect();
    await collect("--temperature", "0");
    expect(requests.map(({ body }) => body.temperature)).toEqual([0.7, 0]);
    expect(requests[0].headers.authorization).toBe("Bearer synthetic-token-false");
    expect(JSON.stringify(await traces())).not.toContain("synthetic-token");
  });
});
