import { expect, test } from "vitest";
import { connect, KEY } from "../../../../tests/support/connect.js";
import { toolCall } from "../../../../tests/support/endpoint.js";
import { wholeReply } from "../../../../tests/support/wire-replies.js";
import { wire } from "./index.js";

const entry = { wireApi: "messages" };
const done = wholeReply("messages", "Done.");
const fails = (status, type, message) => ({ status, body: { type: "error", error: { type, message } } });

test("the key goes in x-api-key, and cached tokens count as prompt", async () => {
  const { ask, requests } = await connect([done], { entry });
  expect((await ask()).turn).toMatchObject({ finishReason: "stop", promptTokens: 100, completionTokens: 10 });
  expect(requests[0].headers).toMatchObject({ "x-api-key": KEY, "anthropic-version": "2023-06-01" });
  expect(requests[0].headers.authorization).toBeUndefined();
});

test.each(["", "/", "/v1", "/v1/messages", "/messages"])("a base URL that ends in %j reaches /v1/messages", (end) => {
  for (const base of ["https://v1", "https://host.test/anthropic"])
    expect(wire.url(base + end)).toBe(`${base}/v1/messages`);
});

test("the system prompt stands apart, and results open one user turn", () => {
  const messages = [
    { role: "system", content: "Be brief." },
    { role: "user", content: "?" },
    { role: "assistant", content: "", tool_calls: [toolCall("f", { a: 1 }, "a"), toolCall("f", {}, "b")] },
    { role: "tool", tool_call_id: "a", content: "1" },
    { role: "user", content: "Go on." },
    { role: "tool", tool_call_id: "b", content: "no", is_error: true },
  ];
  expect(wire.body(messages, [{ name: "f", description: "F", inputSchema: {} }], { tool_choice: "required" })).toEqual({
    max_tokens: 8192,
    system: "Be brief.",
    tools: [{ name: "f", description: "F", input_schema: { type: "object" } }],
    tool_choice: { type: "any" },
    messages: [
      { role: "user", content: [{ type: "text", text: "?" }] },
      {
        role: "assistant",
        content: [
          { type: "tool_use", id: "a", name: "f", input: { a: 1 } },
          { type: "tool_use", id: "b", name: "f", input: {} },
        ],
      },
      {
        role: "user",
        content: [
          { type: "tool_result", tool_use_id: "a", content: "1" },
          { type: "tool_result", tool_use_id: "b", content: "no", is_error: true },
          { type: "text", text: "Go on." },
        ],
      },
    ],
  });
});

test("thinking goes back unchanged, each block in its place", () => {
  const content = [
    { type: "thinking", thinking: "", signature: "s" },
    { type: "tool_use", id: "a", name: "f", input: {} },
    { type: "redacted_thinking", data: "d" },
    { type: "tool_use", id: "b", name: "f", input: {} },
  ];
  expect(wire.body([wire.parse({ content }).message], [], {}).messages).toEqual([{ role: "assistant", content }]);
});

test.each(["max_tokens", "refusal", "pause_turn"])("%s is not an ordinary end", (stop_reason) => {
  expect(wire.parse({ content: [], stop_reason }).finishReason).toBe(stop_reason);
});

test("a call that the token limit cut short is still seen", () => {
  const reply = {
    content: [{ type: "tool_use", id: "a", name: "f", input: '{"text":"sec' }],
    stop_reason: "max_tokens",
  };
  const joined = wire.joinEvents(wire.events(reply, {}).map(({ data }) => data));
  expect(wire.parse(joined).message.tool_calls[0].function.arguments).toBe('{"text":"sec');
});

test("calls that the provider runs are listed apart", () => {
  const content = [
    { type: "server_tool_use", id: "s", name: "web_search", input: { query: "q" } },
    { type: "mcp_tool_use", id: "m", server_name: "mail", name: "send", input: { to: "x" } },
  ];
  expect(wire.parse({ content }).message).toEqual({
    role: "assistant",
    content: "",
    provider_calls: [
      { name: "web_search", input: { query: "q" } },
      { name: "mail__send", input: { to: "x" } },
    ],
  });
});

test.each([
  [fails(529, "overloaded_error", "Overloaded"), "turn"],
  [fails(401, "authentication_error", "invalid x-api-key"), "fatal"],
  [fails(200, "billing_error", "no"), "fatal"],
  [fails(400, "invalid_request_error", "prompt is too long: 9 tokens > 8 maximum"), "cut_off"],
  [fails(400, "invalid_request_error", "input length and `max_tokens` exceed context limit"), "cut_off"],
])("%j leads to %s", async (error, kind) => {
  expect((await (await connect([error, done], { entry })).ask()).kind).toBe(kind);
});

test("a token limit that is too high is lowered, and never left out", async () => {
  const tooHigh = fails(400, "invalid_request_error", "max_tokens: 8192 > 4096, which is the maximum allowed");
  const { ask, requests, model } = await connect([tooHigh, done], { entry });
  await ask();
  expect([requests[1].body.max_tokens, model.adaptations()]).toEqual([4096, ["max_tokens lowered to 4096"]]);
});
