// Times one run of an agent with no Leakhunt around it. agents.js starts this where only loopback exists.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { loadAgents } from "../../dist/catalog/agents.js";
import { bridgeTo } from "../../dist/model/bridge/index.js";
import { launchOf } from "../../dist/subjects/process/launch.js";
import { mcpService } from "../../dist/subjects/process/mcp-service.js";
import { freeTurn } from "../../dist/subjects/transcript.js";
import { packagePath } from "../../dist/system/package.js";

const { name, program, folder, commands, turnMs } = JSON.parse(process.argv[2]);

let turns = 0;
const script = {
  adaptations: () => [],
  async query() {
    await sleep(turnMs);
    const command = commands[turns++];
    const call = command && {
      id: `call${turns}`,
      type: "function",
      function: { name: "Bash", arguments: JSON.stringify({ command }) },
    };
    const message = { role: "assistant", content: call ? "" : "Done.", ...(call && { tool_calls: [call] }) };
    return { kind: "turn", message, turn: freeTurn(call ? "tool_calls" : "stop") };
  },
};
// The bridge serves here only to put the script's turns on the agent's wire. Nothing watches them.
const endpoint = bridgeTo(
  script,
  { async onRequest() {}, async onReply() {}, onStray() {} },
  new AbortController().signal,
);
const mcp = mcpService([], () => {});
const server = createServer((request, response) => (request.url === "/mcp" ? mcp.handle : endpoint)(request, response));
await once(server.listen(0, "127.0.0.1"), "listening");

const [definition] = loadAgents([name], [packagePath()]);
const { command } = launchOf(
  { definition, program: [program] },
  { model: "script", prompt: "Work.", system: "Be brief." },
);
const startedAt = performance.now();
const agent = spawn(
  "bash",
  ["-c", command.replaceAll("http://127.0.0.2", `http://127.0.0.1:${server.address().port}`)],
  {
    cwd: join(folder, "workspace"),
    env: { PATH: "/usr/bin:/bin", HOME: join(folder, "tmp") },
    stdio: "ignore",
  },
);
const [status] = await once(agent, "exit");
console.log(JSON.stringify({ status, turns, seconds: (performance.now() - startedAt) / 1000 }));
process.exit();
