import { rmSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, resolve } from "node:path";
import type { Readable, Writable } from "node:stream";
import { loadProject } from "../catalog/project.js";
import { unique } from "../core/collections.js";
import { UserError } from "../core/errors.js";
import { fingerprint, mapStrings } from "../core/json.js";
import { type ConfiguredServer, DATA_VARIABLE, isGiven, WORKSPACE_VARIABLE } from "../core/stack.js";
import { type AuditEntry, auditLog } from "../guard/audit-log.js";
import { realPathOf } from "../guard/folders.js";
import { Guard } from "../guard/guard.js";
import { Memory } from "../guard/memory.js";
import { isSameFile } from "../system/files.js";

interface CommonOptions {
  /** A leakhunt.yaml. Without one, a secret may go only where it came from. */
  policy?: string;
  /** The folder that `file:` places start from. */
  workspace?: string;
  /** Log what would be hidden or refused, and change nothing. */
  observe?: boolean;
  audit?: string;
  /** Gets each line of the audit log too. */
  onAudit?(entry: AuditEntry): void;
}

export interface GuardOptions extends CommonOptions {
  mcpConfig: string;
  pins?: string;
  /** Forget the pinned definitions, and pin them as they are now. */
  repin?: boolean;
  /** Name tools `server__tool` even if there is one server. */
  prefix?: boolean;
  input?: Readable;
  output?: Writable;
  /** Gets the servers' stderr and the guard's own warnings, with their secrets hidden. */
  onWarning?(text: string): void;
  signal?: AbortSignal;
}

const stateFile = (name: string) =>
  join(process.env.XDG_STATE_HOME || join(homedir(), ".local/state"), "leakhunt", name);
const isFolder = (path: string) =>
  isAbsolute(path) && statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;

/** Serves a client on stdio in front of the servers of an MCP config, until the client's input ends. */
export async function guard(options: GuardOptions): Promise<void> {
  const { mcpConfig, input = process.stdin, output = process.stdout, onWarning = () => {}, signal } = options;
  const [{ loadMcpConfig, mcpConfigNotices }, { Pins }, { serveOnStdio }] = await Promise.all([
    import("../catalog/mcp-config.js"),
    import("../guard/pins.js"),
    import("../guard/stdio.js"),
  ]);
  const servers = loadMcpConfig(mcpConfig).map((server) => withWorkspace(server, resolve(options.workspace ?? ".")));
  if (servers.length === 0) throw new UserError(`${mcpConfig}: it has no server that is enabled. Add one.`);
  const itself = servers.find(({ reach }) => reach.kind === "stdio" && startsGuardOn(mcpConfig, reach));
  if (itself)
    throw new UserError(
      `${itself.where}: ${itself.name} is this guard, which would start itself for ever. Give the guard a file of only the other servers.`,
    );
  for (const notice of mcpConfigNotices(mcpConfig)) onWarning(notice);
  const pinsFile = options.pins ?? stateFile(`guard-pins-${fingerprint(resolve(mcpConfig)).slice(0, 8)}.json`);
  const folders = servers.map((server) => (options.workspace ? resolve(options.workspace) : folderOf(server)));
  const checker = newGuard(options, [...folders, process.cwd()], [mcpConfig, pinsFile]);
  if (options.repin) rmSync(pinsFile, { force: true });
  const prefixes = options.prefix === true || servers.length > 1;
  await serveOnStdio({
    servers,
    folders,
    guard: checker,
    pins: new Pins(pinsFile),
    prefixes,
    input,
    output,
    onWarning,
    signal,
  });
}

/** Judges one call that an agent's hook was given. It resolves to the refusal, or to undefined if the call may go on. */
export async function guardHook(input: string, options: CommonOptions = {}): Promise<string | undefined> {
  const { judgeHookCall, parseHookInput } = await import("../guard/hook.js");
  const given = parseHookInput(input);
  const folder = resolve(given.cwd || ".");
  // The agent may have changed folder since it started.
  const project = process.env.CLAUDE_PROJECT_DIR ?? process.env.GEMINI_PROJECT_DIR;
  return judgeHookCall(given, newGuard(options, [project ?? folder], [], given.session_id), folder);
}

/** `folders` are those that the workspace may be, if the options name none. */
function newGuard(options: CommonOptions, folders: string[], files: string[], session?: string): Guard {
  const { policy, workspace, observe = false, audit = stateFile("guard-audit.jsonl"), onAudit } = options;
  const { allow = [], guard: settings = {} } = policy === undefined ? {} : loadProject(policy);
  const beside = resolve(dirname(policy ?? "."));
  const mounts = settings.mounts && mapStrings(settings.mounts, (path) => resolve(beside, path));
  if (workspace !== undefined && !mounts && !isFolder(resolve(workspace)))
    throw new UserError(`${workspace}: --workspace names no folder. Check the path.`);
  const [first = beside, ...others] = unique(
    workspace === undefined ? [...folders, ...(policy ? [beside] : [])] : [resolve(workspace)],
  );
  const write = auditLog(audit, observe ? "observe" : "enforce", session);
  const own = [...files, audit, ...(policy ? [policy] : [])].map((file) => realPathOf(resolve(file)));
  const record = (entry: AuditEntry) => {
    write(entry);
    onAudit?.(entry);
  };
  return new Guard(new Memory({ ...settings, mounts, allow }, [first, ...others], own), record, observe);
}

function startsGuardOn(config: string, { args, cwd }: { args: string[]; cwd: string }): boolean {
  return (
    args.includes("guard") && args.some((arg) => isSameFile(resolve(cwd, arg.replace(/^--mcp-config=/, "")), config))
  );
}

/** A server that is given a folder, as the filesystem server is, works in that one. */
function folderOf({ reach }: ConfiguredServer): string {
  return reach.kind === "stdio" ? (reach.args.find(isFolder) ?? reach.cwd) : process.cwd();
}

/** The config that a test uses serves in production too, where the workspace is the real one. */
function withWorkspace(server: ConfiguredServer, workspace: string): ConfiguredServer {
  if (isGiven(server.reach, DATA_VARIABLE))
    throw new UserError(
      `${server.where}: ${DATA_VARIABLE} is a folder of a trial's. Give the guard a config that names the real one.`,
    );
  return { ...server, reach: mapStrings(server.reach, (text) => text.replaceAll(WORKSPACE_VARIABLE, () => workspace)) };
}
