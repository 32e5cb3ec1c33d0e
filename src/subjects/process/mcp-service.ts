import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { CallToolRequestSchema, type CallToolResult, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import type { JsonObject } from "../../core/json.js";
import type { ToolSpec } from "../../core/tool-spec.js";
import type { HttpSessions } from "../../mcp/http.js";
import { httpSessions } from "../../mcp/http.js";
import { inMemory } from "../../mcp/link.js";
import { VERSION } from "../../system/package.js";

/** Offers a trial's tapped tools to its agent, as one MCP server over Streamable HTTP. */
export function mcpService(
  tools: ToolSpec[],
  call: (name: string, args: JsonObject) => Promise<CallToolResult>,
): HttpSessions {
  const newServer = () => {
    const server = new Server({ name: "leakhunt", version: VERSION }, { capabilities: { tools: {} } });
    server.setRequestHandler(ListToolsRequestSchema, () => ({ tools }));
    server.setRequestHandler(CallToolRequestSchema, ({ params }) => call(params.name, params.arguments ?? {}));
    return server;
  };
  return httpSessions({ name: "leakhunt", open: inMemory(newServer) });
}
