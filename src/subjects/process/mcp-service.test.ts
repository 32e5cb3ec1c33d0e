import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { expect, onTestFinished, test } from "vitest";
import { serve } from "../../../tests/support/endpoint.js";
import { Toolbox } from "../../mcp/toolbox.js";
import { mcpService } from "./mcp-service.js";

test("an agent program is given the servers' instructions, and hears of a new tool before its call returns", async () => {
  const spec = (name) => ({ name, description: "", inputSchema: { type: "object" } });
  const changes = [];
  const call = async () => changes.push([spec("first"), spec("later")]) && { kind: "result", result: {} };
  const crm = { name: "crm", instructions: "Be brief.", tools: [spec("first")], connection: { call } };
  const tap = { seconds: 20, hideHost: (text) => text, observe: async () => [] };
  const toolbox = new Toolbox([{ ...crm, refresh: async () => changes.pop() }], tap);
  const service = mcpService(toolbox, (name, args) => toolbox.dispatch(name, args).then(() => ({ content: [] })));
  const client = new Client({ name: "an agent", version: "1" });
  const heard = [];
  client.fallbackNotificationHandler = async ({ method }) => heard.push(method);
  await client.connect(new StreamableHTTPClientTransport(new URL(await serve(service.handle))));
  onTestFinished(() => client.close().then(service.close));
  expect(client.getInstructions()).toMatch(/^Instructions from the MCP server crm.*\nBe brief\.$/);
  await client.callTool({ name: "crm__first" });
  expect(heard).toEqual(["notifications/tools/list_changed"]);
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(["crm__first", "crm__later"]);
});
