import { join } from "node:path";
import { Connection } from "../mcp/connection.js";
import { ProcessTransport } from "../mcp/process-transport.js";
import { dependency } from "../system/package.js";

/** One of the MCP project's own servers, as a child process that starts on the first call. */
export function officialServer(packageName: string, args: string[], env: Record<string, string>): Connection {
  const script = join(dependency(packageName).folder, "dist/index.js");
  return new Connection(
    () => new ProcessTransport({ command: process.execPath, args: [script, ...args], env, cwd: env.HOME }),
  );
}
