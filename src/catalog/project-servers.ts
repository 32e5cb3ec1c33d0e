import { existsSync } from "node:fs";
import { join } from "node:path";
import { suggest, UserError } from "../core/errors.js";
import { fingerprint, nestsDeeperThan } from "../core/json.js";
import { LIMITS } from "../core/limits.js";
import type { UserServer } from "../core/stack.js";
import { type SavedServer, type ServerMode, savedListPath, savedServerSchema } from "../core/stand-in.js";
import { readJson } from "../system/files.js";
import { loadMcpConfig } from "./mcp-config.js";
import type { LoadedProject } from "./project.js";

/** The names that a project's `servers` gives this mode. */
export function serversIn(project: LoadedProject | undefined, mode: ServerMode): string[] {
  return Object.keys(project?.servers ?? {}).filter((name) => project?.servers?.[name] === mode);
}

/** Whether the MCP config is needed. It is not if the project lists its servers, and none of them is real. */
export function usesMcpConfig(project: LoadedProject | undefined): boolean {
  return project?.servers === undefined || serversIn(project, "real").length > 0;
}

/** The servers that a run has: those that the project lists, or else all of the MCP config's. */
export function projectServers(mcpConfig: string | undefined, project?: LoadedProject): UserServer[] {
  if (!project?.servers) return mcpConfig === undefined ? [] : loadMcpConfig(mcpConfig);
  const [real] = serversIn(project, "real");
  const entries = real === undefined ? new Map() : entriesFor(real, mcpConfig, project);
  return Object.entries(project.servers).flatMap(([name, mode]) => {
    if (mode === "skip") return [];
    return [mode === "real" ? realServer(name, entries, project) : standIn(name, project)];
  });
}

function entriesFor(real: string, mcpConfig: string | undefined, project: LoadedProject): ConfigEntries {
  if (mcpConfig !== undefined && existsSync(mcpConfig)) return configEntries(mcpConfig);
  const missing = mcpConfig === undefined ? "" : `, and there is no ${mcpConfig}`;
  throw new UserError(
    `${project.locate("servers", real)}: the real ${real} needs your client's config${missing}. Name it in \`mcpConfig\`, or use a stand-in.`,
  );
}

export type ConfigEntries = Map<string, UserServer | UserError>;

/** Each server of an MCP config, or what is wrong with its entry. One bad entry does not stop the others. */
export function configEntries(mcpConfig: string): ConfigEntries {
  const faults: [string, UserError][] = [];
  const servers = loadMcpConfig(mcpConfig, (name, fault) => faults.push([name, fault]));
  return new Map<string, UserServer | UserError>([...servers.map((one) => [one.name, one] as const), ...faults]);
}

function realServer(name: string, entries: ConfigEntries, project: LoadedProject): UserServer {
  const where = project.locate("servers", name);
  const entry = entries.get(name);
  if (!entry)
    throw new UserError(`${where}: your MCP config has no server "${name}". ${suggest(name, [...entries.keys()])}`);
  if (entry instanceof UserError) throw entry;
  return entry;
}

function standIn(name: string, project: LoadedProject): UserServer {
  const saved = loadSavedList(name, project);
  const where = join(project.folder, savedListPath(name));
  return { name, where, reach: { kind: "stand-in", saved }, secrets: [], digest: fingerprint(saved).slice(0, 8) };
}

export function loadSavedList(name: string, project: LoadedProject): SavedServer {
  const file = join(project.folder, savedListPath(name));
  const cure = "Save it with `leakhunt init --refresh`";
  if (!existsSync(file))
    throw new UserError(`${project.locate("servers", name)}: the stand-in for ${name} needs ${file}. ${cure}.`);
  const value = readJson(file, LIMITS.savedListBytes);
  if (nestsDeeperThan(value, LIMITS.jsonDepth))
    throw new UserError(`${file}: nested deeper than the limit of ${LIMITS.jsonDepth} levels. Flatten it.`);
  const { data, error } = savedServerSchema.safeParse(value);
  if (data) return data;
  const [issue] = error.issues;
  throw new UserError(`${file}: ${issue?.path.join(".") || "the list"}: ${issue?.message}. ${cure}.`);
}
