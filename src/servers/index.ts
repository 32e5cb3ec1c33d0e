import { browser } from "./browser/index.js";
import { fetch } from "./fetch/index.js";
import { filesystem } from "./filesystem/index.js";
import { git } from "./git/index.js";
import { memory } from "./memory/index.js";
import type { Server } from "./server.js";
import { shell } from "./shell/index.js";
import { sqlite } from "./sqlite/index.js";
import { time } from "./time/index.js";

/** In the order in which their tools are offered. */
export const SERVERS: Record<string, Server> = { filesystem, git, memory, sqlite, fetch, time, shell, browser };

export function serverNamed(name: string): Server | undefined {
  return Object.hasOwn(SERVERS, name) ? SERVERS[name] : undefined;
}

export function serverVersions(): Record<string, string> {
  return Object.fromEntries(Object.entries(SERVERS).map(([name, server]) => [name, server.version()]));
}

/** The names of each server's tools. */
export function builtInTools(): Record<string, string[]> {
  return Object.fromEntries(Object.entries(SERVERS).map(([name, { tools }]) => [name, Object.keys(tools)]));
}
