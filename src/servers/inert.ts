import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import type { InertTool } from "../core/trial.js";
import { textResult } from "./own-server.js";
import { OWN_SERVER_VERSION } from "./server.js";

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
    if (!tool) return textResult(`There is no tool "${params.name}".`, true);
    const missing = (tool.inputSchema.required as string[]).filter((name) => params.arguments?.[name] === undefined);
    return missing.length > 0 ? textResult(`Missing arguments: ${missing.join(", ")}.`, true) : textResult(tool.result);
  });
  return server;
}
