import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

/** An endpoint on loopback behind which a script answers at once. `next` gives a request's one call, or nothing to end. */
export async function startInstant(next) {
  const server = createServer(async (request, response) => {
    const body = JSON.parse(await text(request));
    const call = next(body);
    const calls = call && [
      {
        id: `c${body.messages.length}`,
        type: "function",
        function: { name: call.name, arguments: JSON.stringify(call.args) },
      },
    ];
    const message = { role: "assistant", content: call ? null : "Done.", tool_calls: calls };
    const choices = [{ index: 0, message, finish_reason: call ? "tool_calls" : "stop" }];
    const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
    response.writeHead(200, { "content-type": "application/json" });
    response.end(JSON.stringify({ id: "r", object: "chat.completion", created: 0, model: body.model, choices, usage }));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}/v1`;
}
