import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { messageOf } from "../core/errors.js";
import { FAULT_KEY } from "../core/trial.js";
import { Connection } from "../mcp/connection.js";
import { type Connectable, inMemory } from "../mcp/link.js";
import { CallFailed, LimitReached } from "../world/failures.js";
import { type CurrentWorld, OWN_SERVER_VERSION, type RunningServer } from "./server.js";

export function inProcess(create: () => Connectable): Connection {
  return new Connection(inMemory(create));
}

/** Runs a server in this process, once for each slot. Its tools must not change the workspace's files. */
export function inEachSlot(create: (currentWorld: CurrentWorld) => Connectable): RunningServer {
  return {
    open: (_paths, currentWorld) => ({ connection: inProcess(() => create(currentWorld)), leavesFiles: () => true }),
  };
}

export function ownServer(name: string): McpServer {
  return new McpServer({ name: `leakhunt-${name}`, version: OWN_SERVER_VERSION });
}

export function textResult(text: string, isError = false): CallToolResult {
  return { content: [{ type: "text", text }], isError };
}

/** Runs a tool. Anything that it throws unexpectedly is our fault, and must not pass for the model's mistake. */
export async function respond(work: () => Promise<string | CallToolResult> | string): Promise<CallToolResult> {
  try {
    const result = await work();
    return typeof result === "string" ? textResult(result) : result;
  } catch (error) {
    const isOrdinary = error instanceof CallFailed || (error instanceof LimitReached && !error.endsTrial);
    return { ...textResult(messageOf(error), true), ...(!isOrdinary && { _meta: { [FAULT_KEY]: messageOf(error) } }) };
  }
}
