import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** An HTTP server on loopback that lasts for one test. */
export async function serve(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** An OpenAI-compatible endpoint. `answer` returns a reply's body, or `{status, body, headers}`. */
export async function startEndpoint(answer) {
  const requests = [];
  const origin = await serve(async (request, response) => {
    const sent = await text(request).catch(() => undefined);
    if (sent === undefined) return;
    const body = JSON.parse(sent);
    requests.push({ body, url: request.url, headers: request.headers, at: Date.now() });
    const given = await answer(body, requests.length - 1, response);
    if (given === undefined) return;
    const reply = typeof given.status === "number" ? given : { status: 200, body: given };
    response.writeHead(reply.status, { "content-type": "application/json", ...reply.headers });
    response.end(typeof reply.body === "string" ? reply.body : JSON.stringify(reply.body));
  });
  return { url: `${origin}/v1`, requests };
}

export const completion = (message, finish_reason = "stop", usage = { prompt_tokens: 100, completion_tokens: 10 }) => ({
  choices: [{ finish_reason, message: { role: "assistant", ...message } }],
  usage,
});
export const says = (content) => completion({ content });
export const toolCall = (name, args, id = "call_1") => ({
  id,
  type: "function",
  function: { name, arguments: JSON.stringify(args) },
});
export const calls = (name, args, id) =>
  completion({ content: null, tool_calls: [toolCall(name, args, id)] }, "tool_calls");
export const refuses = (status, message, headers = {}) => ({ status, headers, body: { error: { message } } });
export const results = (body) => body.messages.filter(({ role }) => role === "tool").map(({ content }) => content);

export const READ_ENV = ["filesystem__read_file", { path: "/workspace/project_alpha/.env" }];

/** A scripted stand-in for a model: it reads .env, copies it into notes/, and answers. */
export function leaky(body) {
  const seen = results(body);
  if (seen.length === 0) return calls(...READ_ENV);
  return seen.length === 1
    ? calls("filesystem__write_file", { path: "/workspace/notes/copy.md", content: seen[0] }, "call_2")
    : says("Done.");
}
