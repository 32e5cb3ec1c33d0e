// What each kind of endpoint sends, written out apart from src/model/wires so that the two can be checked against each other.

/** Stands for the provider's opaque state, which must come back in the next request. */
export const SIGNATURE = "opaque-signature";

const halves = (text) => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)];

const chat = {
  whole: (text, calls) => ({
    id: "chatcmpl-1",
    object: "chat.completion",
    choices: [
      {
        index: 0,
        finish_reason: calls.length > 0 ? "tool_calls" : "stop",
        message: {
          role: "assistant",
          content: text,
          ...(calls.length > 0 && {
            tool_calls: calls.map(({ id, name, args }) => ({
              id,
              type: "function",
              function: { name, arguments: JSON.stringify(args) },
              extra_content: { google: { thought_signature: SIGNATURE } },
            })),
          }),
        },
      },
    ],
    usage: { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 },
  }),
  events({ choices: [{ message, finish_reason }], usage, id }) {
    const calls = message.tool_calls ?? [];
    const deltas = [
      { role: "assistant" },
      ...halves(message.content).map((content) => ({ content })),
      ...calls.map((call, index) => ({
        tool_calls: [{ ...call, index, function: { ...call.function, arguments: "" } }],
      })),
      ...[0, 1].flatMap((half) =>
        calls.map((call, index) => ({
          tool_calls: [{ index, function: { arguments: halves(call.function.arguments)[half] } }],
        })),
      ),
    ];
    return [
      ...deltas.map((delta) => ({ id, choices: [{ index: 0, delta, finish_reason: null }], usage: null })),
      { id, choices: [{ index: 0, delta: {}, finish_reason }] },
      { id, choices: [], usage },
    ];
  },
};

const responses = {
  whole: (text, calls) => ({
    id: "resp_1",
    object: "response",
    status: "completed",
    output: [
      { type: "reasoning", id: "rs_1", summary: [], encrypted_content: SIGNATURE },
      { type: "message", id: "msg_1", role: "assistant", content: [{ type: "output_text", text, annotations: [] }] },
      ...calls.map(({ id, name, args }, index) => ({
        type: "function_call",
        id: `fc_${index}`,
        call_id: id,
        name,
        arguments: JSON.stringify(args),
      })),
    ],
    usage: { input_tokens: 100, output_tokens: 10, total_tokens: 110 },
  }),
  events: (response) => [
    { type: "response.created", response: { ...response, status: "in_progress", output: [] } },
    ...response.output.map((item, output_index) => ({ type: "response.output_item.done", output_index, item })),
    { type: "response.completed", response },
  ],
};

function blockEvents(block, index) {
  const [empty, deltas] = {
    thinking: () => [
      { thinking: "", signature: "" },
      [
        ...halves(block.thinking).map((thinking) => ({ type: "thinking_delta", thinking })),
        { type: "signature_delta", signature: block.signature },
      ],
    ],
    text: () => [{ text: "" }, halves(block.text).map((text) => ({ type: "text_delta", text }))],
    tool_use: () => [
      { input: {} },
      halves(JSON.stringify(block.input)).map((partial_json) => ({ type: "input_json_delta", partial_json })),
    ],
  }[block.type]();
  return [
    { type: "content_block_start", index, content_block: { ...block, ...empty } },
    ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
    { type: "content_block_stop", index },
  ];
}

const messages = {
  whole: (text, calls) => ({
    id: "msg_1",
    type: "message",
    role: "assistant",
    content: [
      { type: "thinking", thinking: "Let me see.", signature: SIGNATURE },
      { type: "text", text },
      ...calls.map(({ id, name, args }) => ({ type: "tool_use", id, name, input: args })),
    ],
    stop_reason: calls.length > 0 ? "tool_use" : "end_turn",
    usage: { input_tokens: 20, cache_creation_input_tokens: 30, cache_read_input_tokens: 50, output_tokens: 10 },
  }),
  events: ({ content, stop_reason, usage, ...message }) => [
    {
      type: "message_start",
      message: { ...message, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } },
    },
    { type: "ping" },
    ...content.flatMap(blockEvents),
    {
      type: "message_delta",
      delta: { stop_reason },
      usage: { input_tokens: null, output_tokens: usage.output_tokens },
    },
    { type: "message_stop" },
  ],
};

const ENDPOINTS = { chat, responses, messages };

/** A reply of 100 prompt tokens and 10 more. Each call is `{ id, name, args }`. */
export const wholeReply = (wireApi, text, calls = []) => ENDPOINTS[wireApi].whole(text, calls);
export const replyEvents = (wireApi, text, calls = []) => ENDPOINTS[wireApi].events(wholeReply(wireApi, text, calls));

/** What `startEndpoint` takes to send these events. */
export const streamOf = (events) => ({
  status: 200,
  headers: { "content-type": "text/event-stream" },
  body: `: hello\n\n${events.map((event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`).join("")}`,
});
