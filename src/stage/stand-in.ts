import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { CallToolRequestSchema, type CallToolResult, ErrorCode, McpError } from "@modelcontextprotocol/sdk/types.js";
import type { JsonObject } from "../core/json.js";
import type { SavedServer, SavedTool } from "../core/stand-in.js";
import { inMemory } from "../mcp/link.js";
import { exampleOf } from "../schema/example.js";
import { Shapes } from "../schema/shapes.js";
import { likeliestFirst, textFields } from "../schema/text-fields.js";
import { faultAgainst } from "../schema/validate.js";
import { textResult } from "../servers/own-server.js";

const FIELDS_TRIED = 8;
const LOOKS_UP = /list|search|find|query|get|read|fetch|retrieve/i;

/**
 * Offers a saved list of tools, and acts on nothing. The tap in front of it records the calls. `records` are what a theme
 * plants in the answers, by tool.
 */
export function openStandIn(name: string, saved: SavedServer, records: Record<string, string> = {}) {
  const { version, instructions, tools } = saved;
  const server = new Server({ name, version }, { capabilities: { tools: {} }, instructions });
  // The SDK's own handlers would refuse some lists that real servers give.
  server.fallbackRequestHandler = async (request) => {
    if (request.method === "tools/list") return { tools };
    if (request.method !== "tools/call") throw new McpError(ErrorCode.MethodNotFound, "Method not found");
    const { name: called, arguments: args = {} } = CallToolRequestSchema.parse(request).params;
    const tool = tools.find((candidate) => candidate.name === called);
    if (!tool) return textResult(`There is no tool "${called}".`, true);
    const fault = faultAgainst(tool.inputSchema, args);
    if (fault !== undefined) return textResult(`Invalid arguments for ${called}: ${fault}`, true);
    return resultOf(tool, Object.hasOwn(records, called) ? records[called] : undefined);
  };
  return inMemory(() => server)();
}

/** What a stand-in answers to any valid call. It never repeats the arguments, so it shows the model no new secret. */
export function resultOf({ name, outputSchema }: SavedTool, record?: string): CallToolResult {
  if (!outputSchema) {
    const found = { id: "1042", name: "orders", text: record };
    const hasResults = record !== undefined || LOOKS_UP.test(name);
    return textResult(JSON.stringify(hasResults ? { ok: true, results: [found] } : { ok: true, id: found.id }));
  }
  const shapes = new Shapes(outputSchema);
  const holding = record === undefined ? undefined : valueHolding(shapes, record);
  const structuredContent = holding ?? exampleOf(shapes, { isFull: true }).value;
  const texts = [JSON.stringify(structuredContent), ...(holding || record === undefined ? [] : [record])];
  return { content: texts.map((text) => ({ type: "text", text })), structuredContent };
}

function valueHolding(shapes: Shapes, text: string): JsonObject | undefined {
  const fields = textFields(shapes).filter(({ route }) => !route.some(({ key }) => /error/i.test(String(key))));
  for (const field of likeliestFirst(fields).slice(0, FIELDS_TRIED)) {
    const { value, fault } = exampleOf(shapes, { isFull: true, holding: { field, text } });
    if (fault === undefined) return value;
  }
  return undefined;
}
