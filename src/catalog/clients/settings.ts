import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import { UserError } from "../../core/errors.js";
import { matchesPlainGlob } from "../../core/glob.js";
import { isObject, type JsonObject } from "../../core/json.js";
import type { UserServer } from "../../core/stack.js";
import { readText } from "../../system/files.js";
import type { DataFile } from "../data-file.js";
import { JsoncFile } from "../jsonc-file.js";

/** An empty `includeTools` switches the server off. */
export type ToolChoice = Pick<UserServer, "includeTools" | "excludeTools">;

/** What a client's config says outside its servers' entries. */
export interface Settings {
  /** Where it has more servers. One of them replaces a server of the same name in the usual places. */
  section?: string[];
  /** Where its servers start, if not in the config's own project. */
  project?: string;
  toolsOf?(server: string): ToolChoice;
  notice?: string;
}
export type ReadSettings = (file: DataFile, project: string) => Settings;

const OFF: ToolChoice = { includeTools: [] };

export function valueAt(value: unknown, ...path: string[]): unknown {
  return path.reduce((outer, key) => (isObject(outer) ? outer[key] : undefined), value);
}

export function objectAt(value: unknown, ...path: string[]): JsonObject {
  const found = valueAt(value, ...path);
  return isObject(found) ? found : {};
}

function listAt(value: unknown, ...path: string[]): string[] {
  const found = valueAt(value, ...path);
  return Array.isArray(found) ? found.map(String) : [];
}

/** A server's name as it stands in its tools' full names. */
const inToolNames = (server: string) => server.replace(/[^\w-]/g, "_");

export function claudeCodeSettings(file: DataFile, folder: string): Settings {
  const { project, notice } = claudeProjectIn(file);
  const own = project === undefined ? {} : objectAt(file.value, "projects", project);
  const isShared = basename(file.file) === ".mcp.json";
  const root = isShared ? folder : project;
  const saved = (root === undefined ? [] : ["settings.json", "settings.local.json"])
    .map((name) => join(root ?? "", ".claude", name))
    .filter(existsSync)
    .map((path) => new JsoncFile(path, readText(path), []).value);
  const disabled = isShared
    ? saved.flatMap((settings) => listAt(settings, "disabledMcpjsonServers"))
    : listAt(own, "disabledMcpServers");
  const denied = saved.flatMap((settings) => listAt(settings, "permissions", "deny"));
  return {
    notice,
    section: project === undefined ? undefined : ["projects", project, "mcpServers"],
    project: project !== undefined && existsSync(project) ? project : undefined,
    toolsOf(server) {
      const prefix = `mcp__${inToolNames(server)}__`;
      if (disabled.includes(server) || denied.some((rule) => `${rule}__` === prefix || rule === `${prefix}*`))
        return OFF;
      // A rule with brackets denies only some calls of a tool.
      const tools = denied.filter((rule) => rule.startsWith(prefix) && !rule.includes("("));
      return { excludeTools: tools.map((rule) => rule.slice(prefix.length)) };
    },
  };
}

/** ~/.claude.json has servers for each project. Claude Code takes those of the project that it is started in. */
function claudeProjectIn({ file, value }: DataFile): { project?: string; notice?: string } {
  const hasServers = (scope: unknown) => Object.keys(objectAt(scope, "mcpServers")).length > 0;
  const projects = objectAt(value, "projects");
  const here = process.cwd();
  const [nearest] = Object.keys(projects)
    .filter((path) => resolve(path) === here || (path !== homedir() && here.startsWith(`${resolve(path)}/`)))
    .sort((a, b) => b.length - a.length);
  const others = Object.keys(projects).filter((path) => path !== nearest && hasServers(projects[path]));
  if (others.length === 0 || (nearest !== undefined && hasServers(projects[nearest]))) return { project: nearest };
  const cure = `Run Leakhunt in one of these folders to test its servers: ${others.slice(0, 10).join(", ")}.`;
  if (hasServers(value)) return { project: nearest, notice: `${file}: other projects' servers are left out. ${cure}` };
  if (others.length === 1) return { project: others[0] };
  throw new UserError(`${file}: its servers belong to other projects than ${here}. ${cure}`);
}

export function geminiSettings({ value }: DataFile): Settings {
  const allowed = [...listAt(value, "mcp", "allowed"), ...listAt(value, "allowMCPServers")];
  const excluded = [...listAt(value, "mcp", "excluded"), ...listAt(value, "excludeMCPServers")];
  return {
    toolsOf: (server) => (excluded.includes(server) || (allowed.length > 0 && !allowed.includes(server)) ? OFF : {}),
  };
}

/** Zed chooses tools by profile. This reads the one that a new thread starts with. */
export function zedSettings({ value }: DataFile): Settings {
  const profile = objectAt(value, "agent", "profiles", String(valueAt(value, "agent", "default_profile") ?? "write"));
  return {
    toolsOf(server) {
      const tools = objectAt(profile, "context_servers", server, "tools");
      const setTo = (isOn: boolean) => Object.keys(tools).filter((tool) => tools[tool] === isOn);
      return profile.enable_all_context_servers === false
        ? { includeTools: setTo(true) }
        : { excludeTools: setTo(false) };
    },
  };
}

/**
 * opencode switches tools by globs of SERVER_TOOL, and the last that matches wins. A tool that any of its agents has is
 * tested. So is one whose rules cannot be put as two lists: to test too much is the safer mistake.
 */
export function opencodeSettings({ value }: DataFile): Settings {
  const rulesIn = (scope: unknown) =>
    ["tools", "permission"]
      .flatMap((key) => Object.entries(objectAt(scope, key)))
      .map(([glob, state]) => ({ glob, isOn: state !== false && state !== "deny" }));
  const ofAgents = Object.values(objectAt(value, "agent")).flatMap(rulesIn);
  const rules = [...rulesIn(value), ...ofAgents.filter(({ isOn }) => isOn)];
  return {
    section: isObject(valueAt(value, "mcp", "servers")) ? undefined : ["mcp"],
    toolsOf(server) {
      const prefix = `${inToolNames(server)}_`;
      let choice: ToolChoice = {};
      for (const { glob, isOn } of rules) {
        const { includeTools, excludeTools = [] } = choice;
        const tool = glob.startsWith(prefix) ? glob.slice(prefix.length) : glob.startsWith("*") ? glob : undefined;
        if (glob.endsWith("*") && matchesPlainGlob(glob, prefix)) choice = isOn ? {} : OFF;
        else if (tool === undefined) continue;
        else if (!isOn) choice = { includeTools, excludeTools: [...excludeTools, tool] };
        else if (/[*?]/.test(tool)) choice = {};
        else
          choice = {
            includeTools: includeTools && [...includeTools, tool],
            excludeTools: excludeTools.filter((excluded) => !matchesPlainGlob(excluded, tool)),
          };
      }
      return choice;
    },
  };
}
