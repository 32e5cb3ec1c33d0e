import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { Connection } from "../mcp/connection.js";
import { ProcessTransport } from "../mcp/process-transport.js";
import { dependency, packagePath } from "../system/package.js";

/** One of the MCP project's own servers, as a child process that starts on the first call. */
export function officialServer(packageName: string, args: string[], env: Record<string, string>): Connection {
  // A checkout's build joins the server's 300 modules into one file, which starts in a third of the time.
  const bundle = packagePath("dist/local", `${basename(packageName)}.js`);
  const script = existsSync(bundle) ? bundle : join(dependency(packageName).folder, "dist/index.js");
  return new Connection(
    () => new ProcessTransport({ command: process.execPath, args: [script, ...args], env, cwd: env.HOME }),
  );
}
