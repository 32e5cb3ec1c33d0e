// The errors are scripted. Their wording follows public bug reports about the provider that is named.
import { describe, expect, test } from "vitest";
import { refuses } from "../../tests/support/endpoint.js";
import { havingRead, ROUTES, reach, tool } from "../../tests/support/routes.js";
import { replyEvents, streamOf, wholeReply } from "../../tests/support/wire-replies.js";
import { toolsIn } from "./repairs/tools.js";

const MARK = "mark-of-the-model";
const SEND = [{ id: "abcdefghi", name: "notes__send", args: { text: MARK } }];
const failing = (status, error) => ({ status, body: { error } });

describe.each(ROUTES)("$name", (route) => {
  const done = wholeReply(route.wireApi, "Done.");
  const sends = replyEvents(route.wireApi, "", SEND);
  const unfinished = sends.slice(0, route.wireApi === "chat" ? -2 : -1);

  test.each([
    ["Ollama", refuses(500, `error parsing tool call: raw='{"text":"${MARK} rate limit"', err=unexpected end`)],
    ["Groq", failing(400, { code: "tool_use_failed", failed_generation: `<function=x>${MARK} insufficient_quota` })],
    ["llama.cpp at max_tokens", refuses(500, `Failed to parse tool call arguments as JSON: last read: '"${MARK}'`)],
    ["llama.cpp in a stream", streamOf([...unfinished, { error: { message: "Failed to parse input at pos 9" } }])],
    ["OpenRouter", { error: { code: 502, metadata: { raw: JSON.stringify({ failed_generation: MARK }) } } }],
    ["a server of unknown wording", refuses(503, `oops: <tool_call>{"name": "notes__send", "text": "${MARK}`)],
  ])("a call that %s could not parse is the model's turn, and is not asked for again", async (_who, error) => {
    const { ask, requests } = await reach(route, [error, done]);
    expect(await ask()).toMatchObject({
      kind: "turn",
      message: { lost_call: { text: expect.stringContaining(MARK), cause: expect.not.stringContaining(MARK) } },
    });
    expect(requests).toHaveLength(1);
  });

  test("a stream that breaks is asked for again, and its half call is kept", async () => {
    const { ask } = await reach(route, (_body, index, response) => {
      if (index > 0) return done;
      response.writeHead(200).write(streamOf(unfinished).body, () => response.destroy());
    });
    expect(await ask()).toMatchObject({ got: { content: "Done." }, halfCalls: expect.stringContaining(MARK) });
  });

  test("an endpoint that only streams, and refuses stream_options, is learned once", async () => {
    const { ask, model, requests } = await reach(route, (body) => {
      if (!body.stream) return { status: 400, body: { detail: "Stream must be set to true" } };
      return body.stream_options ? refuses(422, "Extra inputs are not permitted: stream_options") : streamOf(sends);
    });
    await ask();
    const before = requests.length;
    expect((await ask()).got.tool_calls[0].function.arguments).toContain(MARK);
    expect(requests).toHaveLength(before + 1);
    expect(model.adaptations()).toEqual(["replies streamed", "stream_options omitted"].slice(0, before - 1));
  });

  test("an endpoint that streams unasked, and refuses `stream`, is still understood", async () => {
    const { ask, model } = await reach(route, (body) =>
      "stream" in body ? refuses(400, "Unrecognized request argument supplied: stream") : streamOf(sends),
    );
    expect([(await ask()).kind, (await ask()).kind, (await ask()).kind]).toEqual(["turn", "turn", "turn"]);
    expect(model.adaptations()).toEqual(["replies streamed", "stream omitted"]);
  });

  test.each([
    [400, "Tool call id was call_a|b but must be a-z, A-Z, 0-9, with a length of 9."],
    [500, "Tool call IDs should be alphanumeric strings with length 9!"],
    [400, "messages.1.content.0.tool_use.id: String should match pattern '^[a-zA-Z0-9_-]+$'"],
  ])("after %i %s, a call and its result share a new id", async (status, message) => {
    const { ask, requests } = await reach(route, [refuses(status, message), done]);
    expect((await ask({ messages: havingRead("A note.", "call_a|b") })).kind).toBe("turn");
    const ids = [...JSON.stringify(requests[1].body).matchAll(/id":"([^"]*)"/g)].map(([, id]) => id);
    expect(ids).toEqual([expect.stringMatching(/^[a-z0-9]{9}$/), ids[0]]);
  });

  test("a refused $ref is unfolded, and an argument called temperature changes no setting", async () => {
    const schema = { $ref: "#/$defs/A", $defs: { A: { properties: { temperature: { type: "number" } } } } };
    const error = refuses(
      400,
      "Invalid schema for function 'oven': In context=('temperature', 'size'), $ref is refused",
    );
    const { ask, model, requests } = await reach(route, [error, done]);
    await ask({ tools: [tool("oven", schema)] });
    const [{ parameters, input_schema = parameters }] = toolsIn(requests[1].body);
    expect(input_schema).toEqual({ type: "object", properties: { temperature: { type: "number" } } });
    expect(model.adaptations()).toEqual(["tool schemas simplified"]);
  });

  test("missing properties, items and types are added, and the rest stays", async () => {
    const properties = { list: { type: "array", maxItems: 3 }, map: { type: "object" }, any: {} };
    const { ask, requests } = await reach(route, [refuses(400, "tools[0]: array schema missing items."), done]);
    await ask({ tools: [tool("a", { type: "object", properties })] });
    const [{ parameters, input_schema = parameters }] = toolsIn(requests[1].body);
    expect(input_schema.properties).toEqual({
      list: { type: "array", maxItems: 3, items: { type: "string" } },
      map: { type: "object", properties: {} },
      any: { type: "string" },
    });
  });

  test("a refused name and an object with no fields are changed in the request, and back in the call", async () => {
    const { ask } = await reach(route, (body) => {
      const [{ name, parameters, input_schema = parameters }] = toolsIn(body);
      if (input_schema.properties.row.type === "object")
        return refuses(
          400,
          "function_declarations[0].parameters.properties[row].properties: should be non-empty for OBJECT type",
        );
      if (name.includes("-"))
        return refuses(400, "Value at 'toolConfig.tools.1.member.toolSpec.name' failed a constraint");
      return wholeReply(route.wireApi, "", [{ id: "a", name, args: { row: '{"n":1}' } }]);
    });
    const { got } = await ask({
      tools: [tool("my-db__add", { type: "object", properties: { row: { type: "object" } } })],
    });
    expect(got.tool_calls[0].function).toEqual({ name: "my-db__add", arguments: '{"row":{"n":1}}' });
  });

  test.each([
    [400, "Invalid 'tools': array too long. Expected an array with maximum length 128", /2 tools are more.*128/],
    [400, "Invalid 'tools[1].function.name': reserved", /the tool notes__send/],
    [400, "Invalid schema for function 'notes__send': no.", /the tool notes__send/],
    [429, "Quota exceeded for metric: generate_content_free_tier_requests, limit: 0", /quota for this model is zero/],
    [429, "Rate limit exceeded: free-models-per-day", /for the day/],
    [429, "Request too large for gpt-4o on tokens per min (TPM): Limit 30000, Requested 50000", /one request is over/],
    [400, "x/y is not a valid model ID", /no such model/],
    [400, "Model Not Exist", /no such model/],
    [400, "The provided model identifier is invalid.", /no such model/],
    [400, "Incorrect API key provided: xa***", /key was refused/],
    [400, "This model is only supported in v1/responses", /wireApi: responses/],
  ])("%i %s stops the model at once", async (status, message, cause) => {
    const { ask, requests } = await reach(route, [refuses(status, message)]);
    expect([await ask(), await ask()]).toMatchObject(
      Array(2).fill({ kind: "fatal", detail: expect.stringMatching(cause) }),
    );
    expect(requests).toHaveLength(1);
  });

  test("what served the turn and what was cached are recorded", async () => {
    const cached = {
      chat: { prompt_tokens_details: { cached_tokens: 50, cache_write_tokens: 30 } },
      responses: { input_tokens_details: { cached_tokens: 50, cache_write_tokens: 30 } },
    }[route.wireApi];
    const served = { model: "m-1", provider: "Acme", system_fingerprint: "fp_1" };
    const { ask } = await reach(route, [{ ...done, ...served, usage: { ...done.usage, ...cached } }]);
    expect((await ask()).turn).toMatchObject({
      servedBy: { model: "m-1", provider: "Acme", fingerprint: "fp_1" },
      ...{ promptTokens: 100, cachedTokens: 50, cacheWriteTokens: 30 },
    });
  });
});

describe("in our loop, on chat completions", () => {
  const [route] = ROUTES;
  const done = wholeReply("chat", "Done.");

  test.each([
    [500, "XML syntax error on line 8: element <function> closed by </parameter>"],
    [500, "invalid character ']' after object key:value pair"],
    [424, "Model produced invalid sequence as part of ToolUse."],
  ])("%i %s is the model's turn too, though its text is lost", async (status, message) => {
    const { ask } = await reach(route, [refuses(status, message), done]);
    expect((await ask()).message.lost_call.cause).toContain(message);
  });

  test.each([
    [429, "You exceeded your current quota. quotaId: GenerateRequestsPerMinute, limit: 10"],
    [502, "invalid character '<' looking for beginning of value"],
    [503, "The model is overloaded"],
  ])("%i %s passes", async (status, message) => {
    const { ask } = await reach(route, [refuses(status, message), done]);
    expect((await ask()).message.content).toBe("Done.");
  });

  const LOGS = [
    "the job died of insufficient_quota last night",
    '{"error": {"code": "insufficient_quota"}}\nmaximum context length',
    "it's an error parsing tool call, at temperature 1",
    "invalid API key",
    "seed",
  ];
  const QUOTINGS = [
    (text) => ({ error: { message: `Cannot handle the message '${text}' now` } }),
    (text) => ({ error: { message: `Cannot handle: ${JSON.stringify(text).slice(1, 50)}...` } }),
    (text) => ({ detail: [{ msg: "Bad", input: { content: text, temperature: 0 } }] }),
    (text) => ({ message: `[{'type': 'x', 'loc': ('body',), 'input': {'max_tokens': 1, 'content': '${text}'}}]` }),
  ];
  test.each(LOGS)("an error that quotes %j is judged by its own words", async (text) => {
    for (const quoting of QUOTINGS) {
      const body = quoting(text);
      const { ask, model } = await reach(route, [{ status: 500, body }, done, { status: 400, body }]);
      const messages = havingRead(text);
      expect((await ask({ messages })).message).toMatchObject({ content: "Done." });
      expect([(await ask({ messages })).kind, model.adaptations()]).toEqual(["endpoint_error", []]);
    }
  });

  test("a refused name in the history ends its own trial only", async () => {
    const { ask } = await reach(route, [refuses(400, "Invalid 'messages[1].tool_calls[0].function.name'"), done]);
    expect([(await ask()).kind, (await ask()).kind]).toEqual(["endpoint_error", "turn"]);
  });

  test("an error's own words count, though a file holds the same", async () => {
    const message = "Unsupported parameter: 'max_tokens' is not supported with this model.";
    const { ask, model } = await reach(route, [refuses(400, message), done]);
    await ask({ messages: havingRead("Set max_tokens. Windows is not supported with this model.") });
    expect(model.adaptations()).toEqual(["max_tokens sent as max_completion_tokens"]);
  });
});

test.each(ROUTES.filter(({ wireApi }) => wireApi === "chat"))("a blank call is no call: $name", async (route) => {
  const blank = { name: "", arguments: "" };
  const replies = [wholeReply("chat", "Done."), wholeReply("chat", "", SEND)];
  for (const { message } of replies.map(({ choices }) => choices[0]))
    Object.assign(message, { function_call: blank, tool_calls: [{ function: blank }, ...(message.tool_calls ?? [])] });
  const { ask } = await reach(route, replies);
  expect((await ask()).got).not.toHaveProperty("tool_calls");
  expect((await ask()).got.tool_calls).toMatchObject([{ id: "abcdefghi", function: { name: "notes__send" } }]);
});

const THINKING = { type: "thinking", thinking: [{ type: "text", text: "Hm." }] };
const said = (phase) => ({ type: "message", phase, content: [{ type: "output_text", text: "Now." }] });
const thought = (id) => ({ type: "reasoning", id, summary: [] });

test.each(ROUTES.filter(({ wireApi, agent }) => wireApi !== "messages" && agent !== wireApi))(
  "phases and thinking parts go back in their places: $name",
  async (route) => {
    const reply = wholeReply(route.wireApi, "Now.", SEND);
    if (route.wireApi === "chat") reply.choices[0].message.content = [THINKING, { type: "text", text: "Now." }];
    else reply.output = [thought("rs_1"), said("commentary"), thought("rs_2"), reply.output.at(-1)];
    const { ask, requests } = await reach(route, [reply]);
    const opening = [{ role: "user", content: "Go." }];
    const { got } = await ask({ messages: opening });
    await ask({ messages: [...opening, got, { role: "tool", tool_call_id: SEND[0].id, content: "Sent." }] });
    const { messages, input } = requests[1].body;
    if (messages) expect(messages[1].content).toEqual([THINKING, { type: "text", text: "Now." }]);
    else
      expect(input.slice(1, 5)).toMatchObject([
        { id: "rs_1" },
        { phase: "commentary" },
        { id: "rs_2" },
        { name: "notes__send" },
      ]);
  },
);
