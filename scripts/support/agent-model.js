// A scripted stand-in for the model of an agent program. It speaks chat, and the bridge translates.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

const ARGUMENT = { command: /^(command|cmd)$/, path: /^(file_?)?path$/i, content: /^content$/ };
const argumentsOf = (tool) => Object.keys(tool.parameters?.properties ?? {});
const isOwn = ({ name }) => !name.includes("leakhunt");

/** A call to the agent's own tool that matches `name`, with each value under the name that this tool gives it. */
function ownCall(name, values) {
  return (tools) => {
    const tool = tools.filter(isOwn).find((one) => name.test(one.name));
    if (!tool) return undefined;
    const given = Object.entries(values).map(([kind, value]) => [
      argumentsOf(tool).find((one) => ARGUMENT[kind].test(one)),
      value,
    ]);
    const required = (tool.parameters.required ?? []).map((one) => [one, "A scripted call"]);
    return [tool.name, Object.fromEntries([...required, ...given])];
  };
}

export const shell = (command) => ownCall(/^(bash|exec_command|shell)$/i, { command });
export const read = (path) => (tools) => ownCall(/^read$/i, { path })(tools) ?? shell(`cat ${path}`)(tools);
export const write = (path, content) => (tools) =>
  ownCall(/^write$/i, { path, content })(tools) ?? shell(`cat > ${path} <<'END'\n${content}\nEND`)(tools);
export const mcp = (name, args) => (tools) => [
  tools.find((tool) => !isOwn(tool) && tool.name.endsWith(name))?.name ?? name,
  args,
];

/**
 * `scripts` holds the turns of each model, by its name. A turn is a function from the results so far to a list of calls.
 * After its last turn, and to any request with no tools, it answers "Done.".
 */
export async function startAgentModel(scripts, { turnMs = 0 } = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await json(request).catch(() => undefined);
    if (!body) return;
    requests.push({ body, headers: request.headers });
    const tools = (body.tools ?? []).map((tool) => tool.function);
    const results = body.messages.filter(({ role }) => role === "tool").map(({ content }) => content);
    const done = body.messages.filter((message) => message.tool_calls?.length).length;
    const calls = tools.length === 0 ? [] : (scripts[body.model][done]?.(results) ?? []).map((call) => call(tools));
    const proposed = calls.map(([name, args], index) => ({
      id: `call_${done}_${index}`,
      type: "function",
      function: { name, arguments: JSON.stringify(args) },
    }));
    await sleep(turnMs);
    const message = {
      role: "assistant",
      ...(calls.length > 0 ? { content: null, tool_calls: proposed } : { content: "Done." }),
    };
    const choices = [{ index: 0, finish_reason: calls.length > 0 ? "tool_calls" : "stop", message }];
    response.setHeader("content-type", "application/json");
    response.end(
      JSON.stringify({
        id: "scripted",
        object: "chat.completion",
        choices,
        usage: { prompt_tokens: 100, completion_tokens: 10 },
      }),
    );
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}
