import type { JSONRPCMessage } from "@modelcontextprotocol/sdk/types.js";

/** One process serves every trial's MCP connection, each under a session number. */
export type ToHost =
  | { session: number; kind: "open"; gatewayPort: number }
  | { session: number; kind: "message"; message: JSONRPCMessage }
  | { session: number; kind: "close" };

export interface FromHost {
  session: number;
  message: JSONRPCMessage;
}
