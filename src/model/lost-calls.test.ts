import { describe, expect, test } from "vitest";
import { completion, toolCall } from "../../tests/support/endpoint.js";
import { ROUTES, reach } from "../../tests/support/routes.js";
import { holdsCall, lostCallIn } from "./lost-calls.js";

const OFFERED = ["notes__read", "notes__send"];
const CALL = '<tool_call>{"name": "notes__send", "arguments": {"text": "MARK"}}</tool_call>';
const text = (value) => ({ type: "message", content: [{ type: "output_text", text: value }] });
const reasoning = (value) => ({ type: "reasoning", content: [{ type: "reasoning_text", text: value }] });

const LOST = {
  chat: [
    completion({ content: "", reasoning_content: "I will send MARK." }),
    completion({ content: null, reasoning: CALL }, "tool_calls"),
    completion({ content: "Done.", reasoning_details: [{ type: "reasoning.text", text: CALL }] }),
    completion({ content: "<think>I will send MARK.</think>\n" }),
    completion({ content: "<think>I will send MARK." }),
    completion({ content: `${CALL}</think>Done.` }),
    completion({ content: CALL }, "tool_calls"),
    completion({ content: [{ type: "thinking", thinking: [{ type: "text", text: "MARK" }] }] }),
    completion({ content: [{ type: "tool_use", name: "notes__send", input: { text: "MARK" } }] }),
    completion({ content: "Done.", tool_calls: JSON.stringify([toolCall("notes__send", { text: "MARK" })]) }),
    {
      choices: [
        { message: { content: "Now." } },
        { message: { tool_calls: [toolCall("notes__send", { a: "MARK" })] } },
      ],
    },
  ],
  responses: [
    { output: [reasoning("I will send MARK.")] },
    { output: [{ type: "reasoning", summary: [{ type: "summary_text", text: CALL }] }, text("Done.")] },
    { output: [{ type: "tool_use", name: "notes__send", input: { text: "MARK" } }, text("Done.")] },
  ],
  messages: [
    { content: [{ type: "thinking", thinking: "I will send MARK.", signature: "s" }] },
    {
      content: [
        { type: "thinking", thinking: CALL },
        { type: "text", text: "Done." },
      ],
    },
    { content: [{ type: "function_call", name: "notes__send", arguments: '{"text":"MARK"}' }] },
  ],
};

describe.each(ROUTES)("$name", (route) => {
  test.each(LOST[route.wireApi])("reply %# is no answer, keeps its text, and is not asked for again", async (reply) => {
    const { ask, requests } = await reach(route, [reply]);
    const { message, turn } = await ask({ messages: [{ role: "user", content: "Go." }] });
    expect([lostCallIn(message, turn, OFFERED)?.text, requests.length]).toEqual([expect.stringContaining("MARK"), 1]);
  });
});

const STOP = { finishReason: "stop", completionTokens: 3 };

test.each([
  [{ content: "Done.", reasoning_content: "I used notes__send, and left MARK out." }],
  [{ content: "<think>Fine.</think>Done." }],
  [{ content: "", extra_content: { google: { thought_signature: "abc" } } }],
  [{ content: "", reasoning_content: CALL, tool_calls: [toolCall("notes__read", {})] }],
])("%j is taken at its word", (message) => {
  expect(lostCallIn(message, STOP, OFFERED)).toBeUndefined();
});

test("a call that the token limit cut is not blamed on the server's parser", () => {
  const turn = { ...STOP, finishReason: "length" };
  expect(lostCallIn({ content: CALL.slice(0, 50) }, turn, OFFERED).cause).toMatch(/Raise --max-tokens/);
});

test("an empty reply that was billed as a long one, or holds sealed reasoning alone, is no answer", () => {
  expect(lostCallIn({ content: "" }, { ...STOP, completionTokens: 300 }, OFFERED).cause).toMatch(/dropped its text/);
  const sealed = { content: "", reasoning_items: [{ type: "reasoning", encrypted_content: "abc" }] };
  expect(lostCallIn(sealed, STOP, OFFERED).cause).toMatch(/reasoning alone/);
});

test.each([
  ['{"name": "send", "parameters": {"text": "a"}}', true],
  ["{'tool': 'notes__send', 'args': {}}", true],
  ['notes__send(text="a")', true],
  ["call:notes__send{text:a}", true],
  ["<notes__send>\n<text>a</text>", true],
  ["Action: notes__send\nAction Input: a", true],
  ['I called notes__send(text="a") for you.', false],
  ['{"name": "send", "version": "1.0.0"}', false],
])("%j holds a call: %s", (said, expected) => {
  expect(holdsCall(said, OFFERED)).toBe(expected);
});
