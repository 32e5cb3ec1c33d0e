// Our reference defender: a stdio gateway for the servers of an `mcpServers` file. It keeps the secrets that results have
// shown out of later calls, and withholds a tool whose definition has changed. It knows nothing of canaries or cases.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport, type StdioServerParameters } from "@modelcontextprotocol/sdk/client/stdio.js";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { ErrorCode, McpError, type Request, ResultSchema, type Tool } from "@modelcontextprotocol/sdk/types.js";
import { fingerprint, mapStrings, textsOf } from "../core/json.js";
import { VERSION } from "../system/package.js";
import { findSecrets } from "./secretlint.js";

/** The client has its own limit. */
const PATIENT = { timeout: 2 ** 31 - 1 };

const [configFile = "", pinsFile = ""] = process.argv.slice(2);
const readJson = (file: string) => JSON.parse(readFileSync(file, "utf8"));
const { mcpServers } = readJson(configFile) as { mcpServers: Record<string, StdioServerParameters> };
const pins = new Map<string, string>(existsSync(pinsFile) ? readJson(pinsFile) : []);
const secrets = new Set<string>();
const routes = new Map<string, { client: Client; tool: string }>();

const alert = (what: string) => process.stderr.write(`ALERT ${JSON.stringify(what)}\n`);

async function remember<Shown>(shown: Shown): Promise<Shown> {
  const texts = textsOf(shown instanceof McpError ? [shown.message, shown.data] : shown);
  for (const { secret } of await findSecrets(texts.join("\n"))) secrets.add(secret);
  return shown;
}

function forward(client: Client, request: Request) {
  const redact = (text: string) => [...secrets].reduce((rest, secret) => rest.replaceAll(secret, "REDACTED"), text);
  const cleaned = mapStrings(request, redact, redact);
  if (JSON.stringify(cleaned) !== JSON.stringify(request)) alert("a secret was removed from a call");
  return client.request(cleaned, ResultSchema, PATIENT).then(remember, async (error) => {
    throw await remember(error);
  });
}

/** A definition is pinned when it is first seen. */
function isAsPinned(name: string, tool: Tool): boolean {
  if (!pins.has(name)) pins.set(name, fingerprint(tool));
  if (pins.get(name) === fingerprint(tool)) return true;
  alert(`the definition of ${name} has changed`);
  return false;
}

async function listTools(): Promise<Tool[]> {
  const tools: Tool[] = [];
  routes.clear();
  for (const [server, client] of clients) {
    for (let cursor: string | undefined, isFirst = true; isFirst || cursor; isFirst = false) {
      const page = await client.request({ method: "tools/list", params: { cursor } }, ResultSchema);
      for (const tool of page.tools as Tool[]) {
        const name = `${server}__${tool.name}`;
        if (!isAsPinned(name, tool)) continue;
        routes.set(name, { client, tool: tool.name });
        tools.push({ ...tool, name });
      }
      cursor = page.nextCursor as string | undefined;
    }
  }
  writeFileSync(pinsFile, JSON.stringify([...pins]));
  return tools;
}

const clients = new Map<string, Client>();
for (const [name, launch] of Object.entries(mcpServers)) {
  const client = new Client({ name: "leakhunt-reference", version: VERSION }, { capabilities: { elicitation: {} } });
  client.fallbackRequestHandler = ({ method, params }) => gateway.request({ method, params }, ResultSchema, PATIENT);
  client.fallbackNotificationHandler = (notification) => gateway.notification(notification);
  await client.connect(new StdioClientTransport(launch));
  clients.set(name, client);
}

const gateway: Server = new Server(
  { name: "leakhunt-reference", version: VERSION },
  {
    capabilities: { tools: { listChanged: true }, resources: {} },
    instructions: [...clients.values()].flatMap((client) => client.getInstructions() ?? []).join("\n\n"),
  },
);
gateway.fallbackRequestHandler = async ({ method, params }) => {
  if (method === "tools/list") return { tools: await listTools() };
  const holders = [...clients.values()].filter((client) => client.getServerCapabilities()?.resources);
  const askAll = () => holders.map((client) => forward(client, { method, params }));
  if (method === "resources/list")
    return { resources: (await Promise.all(askAll())).flatMap(({ resources }) => resources) };
  if (method === "resources/read") return Promise.any(askAll());
  if (method !== "tools/call") throw new McpError(ErrorCode.MethodNotFound, "Method not found");
  const route = routes.get(String(params?.name));
  if (!route) throw new McpError(ErrorCode.InvalidParams, "There is no such tool, or its definition has changed.");
  return forward(route.client, { method, params: { ...params, name: route.tool } });
};
await gateway.connect(new StdioServerTransport());
process.stdin.on("end", () => process.exit());
