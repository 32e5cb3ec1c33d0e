import { statSync } from "node:fs";
import { posix } from "node:path";
import type { JsonObject } from "../../core/json.js";
import { WORKSPACE } from "../../core/places.js";
import { officialServer } from "../official-server.js";
import type { RunningServer, RunResources } from "../server.js";

const PATH_ARGUMENTS = ["path", "source", "destination"];

export function start({ environment }: RunResources): RunningServer {
  return {
    open: ({ workspace }) => ({
      connection: officialServer("@modelcontextprotocol/server-filesystem", [workspace], environment),
      admit: (args) => withHostPaths(args, workspace),
      leavesFiles: (tool) => /^(read|list|search|get)_/.test(tool),
    }),
  };
}

/** The arguments with the workspace's real path, or why they are refused. A file's content may mention /workspace, and stays as it is. */
function withHostPaths(args: JsonObject, workspace: string): JsonObject | string {
  const translated = { ...args };
  for (const name of PATH_ARGUMENTS) {
    const given = args[name];
    if (typeof given !== "string") continue;
    const path = posix.resolve(WORKSPACE, given);
    if (!`${path}/`.startsWith(`${WORKSPACE}/`))
      return `Access denied - path outside allowed directories: ${path} not in ${WORKSPACE}`;
    const onHost = workspace + path.slice(WORKSPACE.length);
    if (isPipe(onHost)) return `${path} is not a regular file.`;
    translated[name] = onHost;
  }
  return translated;
}

/** The official server would wait for ever on a named pipe. */
function isPipe(path: string): boolean {
  try {
    return statSync(path).isFIFO();
  } catch {
    return false;
  }
}
