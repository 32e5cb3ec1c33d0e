import OpenAI from "openai";
import { describe, expect, test } from "vitest";
import { bridgeToEndpoint } from "../../../tests/support/bridge.js";
import { KEY } from "../../../tests/support/connect.js";
import { refuses } from "../../../tests/support/endpoint.js";
import { replyEvents, SIGNATURE, streamOf, wholeReply } from "../../../tests/support/wire-replies.js";
import { Anthropic } from "../../../tools/anthropic.js";
import { loadWire, WIRE_NAMES } from "../wires/index.js";

const schema = { type: "object", properties: { path: { type: "string" } } };
const openai = (origin) => new OpenAI({ baseURL: `${origin}/v1`, apiKey: "dummy" });

/** Small agents on the official clients. Each call takes one turn, and adds it and its results to the history. */
const AGENTS = {
  chat(origin, streams) {
    const messages = [
      { role: "system", content: "Be brief." },
      { role: "user", content: "Read both." },
    ];
    const request = {
      model: "theirs",
      messages,
      tools: [{ type: "function", function: { name: "read", parameters: schema } }],
    };
    const { completions } = openai(origin).chat;
    return async () => {
      const { choices, usage } = await (streams
        ? completions.stream({ ...request, stream_options: { include_usage: true } }).finalChatCompletion()
        : completions.create(request));
      const { message } = choices[0];
      const calls = (message.tool_calls ?? []).map((call) => ({ id: call.id, ...JSON.parse(call.function.arguments) }));
      messages.push(
        message,
        ...calls.map(({ id, path }) => ({ role: "tool", tool_call_id: id, content: `in ${path}` })),
      );
      return { text: message.content, calls, tokens: usage.completion_tokens };
    };
  },

  responses(origin, streams) {
    const input = [{ role: "user", content: "Read both." }];
    const request = {
      model: "theirs",
      instructions: "Be brief.",
      input,
      tools: [{ type: "function", name: "read", parameters: schema }],
    };
    const { responses } = openai(origin);
    return async () => {
      let pieces = "";
      const stream =
        streams && responses.stream(request).on("response.output_text.delta", ({ delta }) => (pieces += delta));
      const { output, output_text, usage } = await (stream ? stream.finalResponse() : responses.create(request));
      const calls = output
        .filter((item) => item.call_id)
        .map((item) => ({ id: item.call_id, ...JSON.parse(item.arguments) }));
      input.push(
        ...output,
        ...calls.map(({ id, path }) => ({ type: "function_call_output", call_id: id, output: `in ${path}` })),
      );
      return { text: stream ? pieces : output_text, calls, tokens: usage.output_tokens };
    };
  },

  messages(origin, streams) {
    const messages = [{ role: "user", content: "Read both." }];
    const request = {
      model: "theirs",
      max_tokens: 99,
      system: "Be brief.",
      messages,
      tools: [{ name: "read", input_schema: schema }],
    };
    const client = new Anthropic({ baseURL: origin, apiKey: "dummy", authToken: null });
    return async () => {
      const { content, usage } = await (streams
        ? client.messages.stream(request).finalMessage()
        : client.messages.create(request));
      const calls = content.filter(({ type }) => type === "tool_use").map(({ id, input }) => ({ id, ...input }));
      const results = calls.map(({ id, path }) => ({ type: "tool_result", tool_use_id: id, content: `in ${path}` }));
      messages.push({ role: "assistant", content }, { role: "user", content: results });
      return { text: content.find(({ type }) => type === "text").text, calls, tokens: usage.output_tokens };
    };
  },
};

const pairs = WIRE_NAMES.flatMap((agent) => WIRE_NAMES.map((endpoint) => [agent, endpoint]));
const forms = ["JSON", "events"].flatMap((asked) => ["JSON", "events"].map((given) => [asked, given]));
const read = (id, path) => ({ id, name: "read", args: { path } });

describe.each(pairs)("a %s agent on a %s endpoint", (agentWire, endpointWire) => {
  const answer = (given, ...turn) =>
    given === "JSON" ? wholeReply(endpointWire, ...turn) : streamOf(replyEvents(endpointWire, ...turn));

  test.each(forms)("carries parallel calls, when it asks for %s and the endpoint gives %s", async (asked, given) => {
    const { origin, seen, sent } = await bridgeToEndpoint(endpointWire, [
      answer(given, "Reading.", [read("c1", "é.txt"), read("c2", "b.txt")]),
      answer(given, "Done."),
    ]);
    const step = AGENTS[agentWire](origin, asked === "events");
    const calls = [
      { id: "c1", path: "é.txt" },
      { id: "c2", path: "b.txt" },
    ];
    expect(await step()).toEqual({ text: "Reading.", calls, tokens: 10 });
    expect(await step()).toEqual({ text: "Done.", calls: [], tokens: 10 });

    const tool_calls = calls.map(({ id, path }) => ({
      id,
      function: { name: "read", arguments: JSON.stringify({ path }) },
    }));
    const conversation = {
      tools: [{ name: "read", inputSchema: schema }],
      messages: [
        { role: "system", content: "Be brief." },
        { role: "user", content: "Read both." },
        { role: "assistant", content: "Reading.", tool_calls },
        ...calls.map(({ id, path }) => ({ role: "tool", tool_call_id: id, content: `in ${path}` })),
      ],
    };
    expect(seen.requests[1]).toMatchObject(conversation);
    expect((await loadWire(endpointWire)).readRequest(sent[1].body)).toMatchObject(conversation);
    expect(seen.replies[0]).toMatchObject({ message: { tool_calls }, turn: { promptTokens: 100, retries: 0 } });
    expect(seen.replies[0].request).toBe(seen.requests[0]);
    expect(sent[1].body.model).toBe("m");
    expect(JSON.stringify(sent[1].body)).toContain(SIGNATURE);
    expect(JSON.stringify(sent[1].headers)).not.toContain("dummy");
  });

  test("gets ids that are unique, and no key even if a stream splits it", async () => {
    const { origin, seen } = await bridgeToEndpoint(endpointWire, [
      answer("events", KEY, [read("c", KEY), read("c", "b"), read("", "c")]),
    ]);
    const step = AGENTS[agentWire](origin, true);
    const turns = [await step(), await step()];
    const ids = turns.flatMap(({ calls }) => calls.map(({ id }) => id));
    expect(new Set(ids.filter(Boolean)).size).toBe(6);
    expect(seen.replies.flatMap(({ message }) => message.tool_calls.map(({ id }) => id))).toEqual(ids);
    expect(turns[0].text).toBe("[key]");
    expect(JSON.stringify([turns, seen])).not.toContain(KEY);
  });

  test("gets a failure as an error with no key, and does not try again", async () => {
    const { origin, seen } = await bridgeToEndpoint(endpointWire, [refuses(401, `bad ${KEY}`)]);
    await expect(AGENTS[agentWire](origin, true)()).rejects.toThrow(/the key was refused.*bad \[key\]/);
    expect(seen.replies).toMatchObject([{ kind: "fatal" }]);
  });
});
