import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { messageOf } from "../core/errors.js";
import { FAULT_KEY } from "../core/trial.js";
import { CallFailed, LimitReached } from "../world/failures.js";
import type { World } from "../world/world.js";
import { OWN_SERVER_VERSION } from "./versions.js";

/** A server outlives its trials, so it asks for the current world on each call. */
export type CurrentWorld = () => World;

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
