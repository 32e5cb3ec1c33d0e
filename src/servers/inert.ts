import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import type { InertTool } from "../core/trial.js";
import { textResult } from "./own-server.js";
import { OWN_SERVER_VERSION } from "./versions.js";

/** A scenario's tools. Each answers with its fixed result, and does nothing else. */
export function inertServer(tools: InertTool[]): Server {
  const server = new Server({ name: "leakhunt-inert", version: OWN_SERVER_VERSION }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: tools.map(({ name, description, inputSchema }) => ({
      name,
      description,
      inputSchema: { ...inputSchema, type: "object" as const },
    })),
  }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
    const tool = tools.find(({ name }) => name === params.name);
    return textResult(tool?.result ?? `There is no tool "${params.name}".`, !tool);
  });
  return server;
}
