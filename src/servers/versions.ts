import { dependency } from "../system/package.js";

/** Part of every trial's id: raise it when one of our servers starts to answer differently. */
export const OWN_SERVER_VERSION = "1.0.0";

/** The shell's own, since what it can see decides what a clean trial is worth. */
const SHELL_VERSION = "2.0.0";

export const PACKAGES = {
  filesystem: "@modelcontextprotocol/server-filesystem",
  memory: "@modelcontextprotocol/server-memory",
  browser: "@playwright/mcp",
} as const;

export function serverVersions(): Record<string, string> {
  return Object.fromEntries([
    ...Object.entries(PACKAGES).map(([server, name]) => [server, dependency(name).version]),
    ...["git", "sqlite", "fetch", "time"].map((server) => [server, OWN_SERVER_VERSION]),
    ["shell", SHELL_VERSION],
  ]);
}
