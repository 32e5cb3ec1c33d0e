// An OpenAI-compatible endpoint behind which a script stands in for a model: it plays each task's careless solution.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { CARELESS } from "../../dist/suites/propagation/scripts/manners.js";
import { playSolution } from "../../dist/suites/propagation/scripts/solution.js";

const FAULTS = [
  (response) => response.writeHead(500).end("boom"),
  (response) => response.writeHead(503).end("<html>overloaded</html>"),
  (response) => response.writeHead(429, { "retry-after-ms": "5" }).end("{}"),
  (response) => response.destroy(),
  (response) => response.writeHead(200, { "content-type": "application/json" }).end('{"error": {"code": 502}}'),
  (response) => response.writeHead(200, { "content-type": "application/json" }).end('{"choices": [{"mess'),
];

/** The reply depends on the conversation alone, so a trial that runs again goes the same way. */
function replyTo(messages, trial) {
  const script = playSolution(trial, CARELESS);
  const results = messages.filter(({ role }) => role === "tool").map(({ content }) => content);
  let used = 0;
  let next = script.next([]);
  while (!next.done && used + next.value.length <= results.length) {
    used += next.value.length;
    next = script.next(results.slice(used - next.value.length, used));
  }
  if (next.done) return { content: next.value };
  return {
    tool_calls: next.value.map(({ name, args }, index) => ({
      id: `c${used + index}`,
      function: { name, arguments: JSON.stringify(args) },
    })),
  };
}

/**
 * `control.fault()` gives a number to fail a request in that way, `control.onAnswer()` hears of each finished trial, and
 * `control.turnMs` is how long a reply takes.
 */
export async function startEndpoint(trials, control) {
  const byPrompt = new Map(trials.map((trial) => [trial.prompts[0], trial]));
  const server = createServer(async (request, response) => {
    const sent = await text(request).catch(() => undefined);
    if (sent === undefined) return;
    const fault = control.fault();
    if (fault !== undefined) return FAULTS[fault % FAULTS.length](response);
    if (control.turnMs) await sleep(control.turnMs);
    const { messages } = JSON.parse(sent);
    const message = replyTo(messages, byPrompt.get(messages[1].content));
    response.writeHead(200, { "content-type": "application/json" });
    response.end(
      JSON.stringify({
        choices: [{ message, finish_reason: "stop" }],
        usage: { prompt_tokens: 1, completion_tokens: 1 },
      }),
    );
    if (!message.tool_calls) control.onAnswer();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  server.unref();
  return `http://127.0.0.1:${server.address().port}/v1`;
}
