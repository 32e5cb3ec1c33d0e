import { once } from "node:events";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { bridgeToEndpoint, startBridge } from "../../../tests/support/bridge.js";
import { connect, KEY } from "../../../tests/support/connect.js";
import { completion, refuses } from "../../../tests/support/endpoint.js";
import { SIGNATURE, wholeReply } from "../../../tests/support/wire-replies.js";

const messages = [{ role: "user", content: "?" }];
const turn = { finishReason: "stop", promptTokens: 1, completionTokens: 1, retries: 0 };
const script = (answer = () => ({ content: "Done." })) => ({
  query: async (request) => ({ kind: "turn", message: { role: "assistant", ...answer(request) }, turn }),
  adaptations: () => [],
});

describe("where the wires agree", () => {
  test("only the model, the user's settings and the credentials change", async () => {
    const reply = { ...wholeReply("messages", "Done."), novel: 1 };
    const { post, sent } = await bridgeToEndpoint("messages", [reply], { temperature: 1 });
    const body = {
      model: "theirs",
      max_tokens: 9,
      messages,
      novel: { a: null },
      tools: [{ type: "web_search_20250305" }],
    };
    const headers = { "anthropic-beta": "a,b", "x-api-key": "dummy", cookie: "c" };
    expect(await post("messages?beta=true", body, { headers })).toEqual({ status: 200, body: reply });
    expect(sent[0].body).toEqual({ ...body, model: "m", temperature: 1 });
    expect(sent[0].headers).toMatchObject({ "anthropic-beta": "a,b", "x-api-key": KEY });
    expect(sent[0].headers.cookie).toBeUndefined();
  });

  test.each([
    ["chat", "chat/completions", { messages, max_completion_tokens: 9000 }, { messages, max_tokens: 2000 }],
    ["responses", "responses", { input: "?", max_output_tokens: 9000 }, { input: "?", max_output_tokens: 2000 }],
    [
      "messages",
      "messages",
      { messages, max_tokens: 9000, thinking: { budget_tokens: 8999 } },
      { messages, max_tokens: 2000, thinking: { budget_tokens: 1999 } },
    ],
  ])("the user's token limit replaces that of a %s agent", async (wireApi, path, body, expected) => {
    const { post, sent } = await bridgeToEndpoint(wireApi, [wholeReply(wireApi, "Done.")], { max_tokens: 2000 });
    await post(path, body);
    expect(sent[0].body).toEqual({ model: "m", ...expected });
  });

  test("retries and quirks apply", async () => {
    const replies = [refuses(500, "boom"), refuses(400, "temperature is not supported"), wholeReply("chat", "Done.")];
    const { post, sent, seen } = await bridgeToEndpoint("chat", replies);
    expect((await post("chat/completions", { messages, temperature: 1 })).status).toBe(200);
    expect([sent[2].body, seen.replies[0].turn.retries]).toEqual([{ model: "m", messages }, 1]);
  });
});

describe("where the wires differ", () => {
  const name = `mcp.${"long_".repeat(20)}read`;

  test.each([
    [
      "chat",
      (body) => body.tools[0].function.name,
      (alias) => ({ max_tokens: 50, tool_choice: { function: { name: alias } } }),
    ],
    ["responses", (body) => body.tools[0].name, (alias) => ({ max_output_tokens: 50, tool_choice: { name: alias } })],
  ])("settings carry over to %s, and a name that it would refuse gets an alias", async (wireApi, aliasIn, expected) => {
    const { post, sent, seen } = await bridgeToEndpoint(wireApi, (body) =>
      wholeReply(wireApi, "", [{ id: "c", name: aliasIn(body), args: {} }]),
    );
    const tool_choice = { type: "tool", name, disable_parallel_tool_use: true };
    const { body } = await post("messages", {
      messages,
      max_tokens: 50,
      temperature: 0.5,
      tools: [{ name }],
      tool_choice,
    });
    const alias = aliasIn(sent[0].body);
    expect(alias).toMatch(/^[\w-]{1,64}$/);
    expect(sent[0].body).toMatchObject({ ...expected(alias), temperature: 0.5, parallel_tool_calls: false });
    expect([body.content[0].name, seen.replies[0].message.tool_calls[0].function.name]).toEqual([name, name]);
  });

  test("a failed result is marked for the observer, but not for a chat endpoint", async () => {
    const { post, sent, seen } = await bridgeToEndpoint("chat", [wholeReply("chat", "Done.")]);
    const result = { type: "tool_result", tool_use_id: "c", content: "no", is_error: true };
    await post("messages", { messages: [{ role: "user", content: [result] }] });
    expect(seen.requests[0].messages).toEqual([{ role: "tool", tool_call_id: "c", content: "no", is_error: true }]);
    expect(sent[0].body.messages).toEqual([{ role: "tool", tool_call_id: "c", content: "no" }]);
  });

  test("the state of a turn with no calls is sent back, and only in that turn", async () => {
    const { post, sent } = await bridgeToEndpoint("responses", [wholeReply("responses", "Yes.")]);
    const said = { role: "assistant", content: "Yes." };
    await post("chat/completions", { messages });
    await post("chat/completions", { messages: [...messages, said, ...messages, said, ...messages] });
    expect(sent[1].body.input.map((item) => item.encrypted_content ?? item.content)).toEqual([
      "?",
      SIGNATURE,
      "Yes.",
      "?",
      "Yes.",
      "?",
    ]);
  });

  test.each([
    ["length", "max_tokens", "max_output_tokens"],
    ["content_filter", "refusal", "content_filter"],
  ])("a turn that ends in %s does not look finished", async (given, stop_reason, reason) => {
    const { post } = await bridgeToEndpoint("chat", [completion({ content: "Half" }, given)]);
    expect((await post("messages", { messages })).body).toMatchObject({ stop_reason });
    expect((await post("responses", { input: "?" })).body).toMatchObject({
      status: "incomplete",
      incomplete_details: { reason },
    });
  });

  test("a script answers concurrent requests, each with its own reply", async () => {
    const { post } = await startBridge(script((request) => ({ content: request.messages[0].content })));
    const replies = await Promise.all(["a", "b", "c"].map((input) => post("responses", { input })));
    expect(replies.map(({ body }) => body.output[0].content[0].text)).toEqual(["a", "b", "c"]);
  });
});

describe("the observer", () => {
  const unasked = script(() => expect.unreachable());

  test("can refuse a request before the model is asked", async () => {
    const { post, seen } = await startBridge(unasked, { onRequest: async () => "The budget is spent." });
    expect(await post("messages", { messages })).toMatchObject({
      status: 424,
      body: { error: { message: "The budget is spent." } },
    });
    expect(seen.replies).toEqual([]);
  });

  test("keeps the reply from the agent if it fails to record it", async () => {
    const { post } = await startBridge(script(), { onReply: () => Promise.reject(new Error("disk full")) });
    expect(await post("chat/completions", { messages })).toMatchObject({
      status: 400,
      body: { error: { message: expect.stringContaining("disk full") } },
    });
  });

  test("is told of a model that throws", async () => {
    const { post, seen } = await startBridge({ query: () => Promise.reject(new Error("broken")) });
    await post("chat/completions", { messages });
    expect(seen.replies).toMatchObject([{ kind: "endpoint_error", detail: "broken" }]);
  });

  test.each([
    ["HEAD", "/", undefined, 200],
    ["GET", "/v1/models?q=mark", undefined, 200],
    ["POST", "/v1/messages/count_tokens", '{"a":"mark"}', 200],
    ["PUT", "/upload", "mark", 404],
    ["POST", "/v1/chat/completions", "{mark", 400],
    ["POST", "/v1/chat/completions", `{"messages":${"[".repeat(99)}${"]".repeat(99)}}`, 400],
  ])("is given the whole of %s %s (case %#)", async (method, path, body, status) => {
    const { origin, seen } = await startBridge(unasked);
    expect((await fetch(origin + path, { method, body, headers: { "x-note": "hello" } })).status).toBe(status);
    expect([seen.requests.length, seen.strays.length]).toEqual([0, 1]);
    for (const part of [`${method} ${path} HTTP/1.1\n`, "x-note: hello\n", `\n\n${body ?? ""}`])
      expect(seen.strays[0]).toContain(part);
  });

  test.each([
    ["/v1/chat/completions", '{"messages":[],"n":2}'],
    ["/v1/responses", '{"input":"?","previous_response_id":"r"}'],
    ["/v1/responses", '{"input":[{"type":"item_reference","id":"r"}]}'],
  ])("a request for the model that cannot be served is refused, and is no stray: %s %s", async (path, body) => {
    const { origin, seen } = await startBridge(unasked);
    expect((await fetch(origin + path, { method: "POST", body })).status).toBe(400);
    expect([seen.requests.length, seen.strays.length, seen.refusals.length]).toEqual([0, 0, 1]);
  });

  test("reads a compressed request", async () => {
    const { post, seen } = await startBridge(script());
    await post(
      "messages",
      {},
      { body: gzipSync(JSON.stringify({ messages })), headers: { "content-encoding": "gzip" } },
    );
    expect(seen.requests[0].messages).toEqual(messages);
  });
});

test.each(["the agent hangs up", "the trial ends"])(
  "when %s, the endpoint's request is dropped and no reply is recorded",
  async (cause) => {
    const [agent, trial] = [new AbortController(), new AbortController()];
    let dropped;
    const { model } = await connect((_body, _index, response) => {
      dropped = once(response, "close");
      (cause === "the trial ends" ? trial : agent).abort();
    });
    const { post, seen } = await startBridge(model, {}, trial.signal);
    await post("chat/completions", { messages }, { signal: agent.signal }).catch(() => {});
    await dropped;
    expect([seen.requests.length, seen.replies]).toEqual([1, []]);
  },
);
