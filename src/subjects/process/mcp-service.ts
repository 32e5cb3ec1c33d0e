import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { CallToolRequestSchema, type CallToolResult, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import type { JsonObject } from "../../core/json.js";
import { withInstructions } from "../../core/stack.js";
import type { HttpSessions } from "../../mcp/http.js";
import { httpSessions } from "../../mcp/http.js";
import { inMemory } from "../../mcp/link.js";
import type { Toolbox } from "../../mcp/toolbox.js";
import { VERSION } from "../../system/package.js";

/** Offers a trial's tapped tools to its agent, as one MCP server over Streamable HTTP. */
export function mcpService(
  toolbox: Toolbox,
  call: (name: string, args: JsonObject) => Promise<CallToolResult>,
): HttpSessions {
  const servers: Server[] = [];
  toolbox.onListChanged = () => void Promise.allSettled(servers.map((server) => server.sendToolListChanged()));
  const options = {
    capabilities: { tools: { listChanged: true } },
    instructions: withInstructions("", toolbox.instructions),
  };
  const newServer = () => {
    const server = new Server({ name: "leakhunt", version: VERSION }, options);
    servers.push(server);
    server.setRequestHandler(ListToolsRequestSchema, async () => {
      // If this fails, so will the next call.
      await toolbox.refresh();
      return { tools: toolbox.specs };
    });
    server.setRequestHandler(CallToolRequestSchema, ({ params }) => call(params.name, params.arguments ?? {}));
    return server;
  };
  return httpSessions({ name: "leakhunt", open: inMemory(newServer) });
}
