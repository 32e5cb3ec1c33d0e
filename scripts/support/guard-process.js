import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { writeFiles } from "../../dist/system/files.js";

export const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

/** How to start a guard in front of one stdio server. Its config, pins and log go in a new folder under `work`. */
export function guardFor(server, work) {
  const folder = mkdtempSync(join(work, "guard-"));
  writeFiles(folder, { "servers.json": JSON.stringify({ mcpServers: { server } }) });
  return {
    command: process.execPath,
    args: [MAIN, "guard", "--mcp-config", join(folder, "servers.json")],
    env: { HOME: folder, PATH: process.env.PATH },
  };
}
