import { basename, dirname, resolve } from "node:path";
import { UserError } from "../../core/errors.js";
import { isObject, type JsonObject } from "../../core/json.js";
import { LIMITS } from "../../core/limits.js";
import { slug } from "../../core/text.js";
import { readText } from "../../system/files.js";
import type { DataFile } from "../data-file.js";
import { JsoncFile } from "../jsonc-file.js";
import type { VariableScope } from "../mcp-variables.js";
import { TomlFile } from "../toml-file.js";
import { needsShell } from "./command-line.js";
import { type Entry, readEntry } from "./entry.js";
import { type Client, clientOf } from "./index.js";
import { objectAt, type Settings, type ToolChoice, valueAt } from "./settings.js";

const SECTIONS = [["mcpServers"], ["servers"], ["mcp", "servers"], ["context_servers"], ["mcp_servers"]];
const PROJECT_SUBFOLDER = /^\.(vscode|cursor|gemini|codex|zed|opencode)$/;
/** Ways to log in that only the client itself has. */
const FOREIGN_LOGINS = ["headersHelper", "http_headers_helper", "targetServiceAccount"];

/** A server that a client's config switches on. */
export interface DeclaredServer {
  /** As the config spells it. */
  name: string;
  where: string;
  written: JsonObject;
  entry: Entry;
  /** What the config says of its tools outside its entry, if anything. `entry` has this too. */
  choice?: ToolChoice;
}

export interface ClientConfig {
  servers: DeclaredServer[];
  /** The servers whose entries cannot be read. One that only its client can start is no reason to stop. */
  faults: { name: string; error: UserError; isClientsOwn?: boolean }[];
  scope: VariableScope;
  /** What the config holds that Leakhunt leaves out. */
  notices: string[];
  client?: Client;
}

/** Adds to an error the client that the file seems to be from. Any error but a UserError is thrown again. */
export function namingClient(error: unknown, client: Client | undefined): UserError {
  if (!(error instanceof UserError)) throw error;
  return client ? new UserError(`${error.message} The file seems to be from ${client.name}.`) : error;
}

export function readClientConfig(path: string): ClientConfig {
  // Claude Code keeps its history in the same file.
  const text = readText(path, LIMITS.clientConfigBytes);
  const isToml = /\.toml$/i.test(path) || /^[ \t]*\[mcp_servers\b/m.test(text);
  let client = clientOf(resolve(path), text, (key) => text.includes(isToml ? `[${key}` : `"${key}"`));
  try {
    const file = isToml ? new TomlFile(path, text) : new JsoncFile(path, text, SECTIONS);
    client = clientOf(resolve(path), text, (key) => isObject(valueAt(file.value, key)));
    return configIn(file, client);
  } catch (error) {
    throw namingClient(error, client);
  }
}

function configIn(file: DataFile, client: Client | undefined): ClientConfig {
  const folder = dirname(resolve(file.file));
  const project = PROJECT_SUBFOLDER.test(basename(folder)) ? dirname(folder) : folder;
  const settings = client?.settings?.(file, project) ?? {};
  const notices = settings.notice ? [settings.notice] : [];
  const servers = new Map<string, DeclaredServer>();
  const faults: ClientConfig["faults"] = [];
  for (const at of entriesIn(file, settings)) {
    let server: DeclaredServer | undefined;
    try {
      server = declaredAt(file, at, settings);
    } catch (error) {
      faults.push({ name: at.at(-1) ?? "", error: namingClient(error, client) });
    }
    if (!server) continue;
    const { name, where, written } = server;
    const twin = servers.get(slug(name));
    if (isDefinedElsewhere(server)) {
      const notice = `${where}: ${name} is left out: only the client knows how to start it. Give it a "command" or "url".`;
      notices.push(notice);
      faults.push({ name, error: namingClient(new UserError(notice), client), isClientsOwn: true });
    } else if (twin) throw new UserError(`${where}: a server called "${name}" is also at ${twin.where}. Rename one.`);
    else servers.set(slug(name), server);
    for (const key of FOREIGN_LOGINS.filter((login) => login in written))
      notices.push(`${where}: Leakhunt does not use "${key}". If ${name} needs a token, put it in its headers.`);
  }
  const inputs = inputDefaultsIn(file.value);
  const scope = { syntax: client?.variables ?? "dollar", project: settings.project ?? project, folder, inputs };
  return { servers: [...servers.values()], faults, notices, scope, client };
}

/** The server at this path, unless it is switched off. */
function declaredAt(file: DataFile, at: string[], { toolsOf }: Settings): DeclaredServer | undefined {
  const [name = "", written] = [at.at(-1), valueAt(file.value, ...at)];
  const where = file.locate(at);
  if (!isObject(written))
    throw new UserError(`${where}: "${name}" is not a server. Write an object with a "command" or a "url".`);
  const choice = withoutEmpty(toolsOf?.(name) ?? {});
  if (written.disabled === true || written.enabled === false || choice?.includeTools?.length === 0) return undefined;
  const entry = narrowed(readEntry(file, written, at), choice);
  if (needsShell(entry))
    throw new UserError(`${where}: its "command" needs a shell. Make it "sh", with "-c" and that line as its "args".`);
  return entry.includeTools?.length === 0 ? undefined : { name, where, written, entry, choice };
}

/** The path of each server's entry. */
function entriesIn(file: DataFile, { section }: Settings): string[][] {
  const isThere = (at: string[]) => isObject(valueAt(file.value, ...at));
  const usual = SECTIONS.filter(isThere);
  if (usual.length === 0 && !(section && isThere(section))) {
    const [key] = Object.keys(objectAt(file.value)).filter((name) => /mcp|serv/i.test(name));
    const cure = key ? `Is "${key}" a typo, or not a mapping of names?` : "Add one, or name the file that has it.";
    throw new UserError(
      `${file.locate(key ? [key] : [])}: there is no "mcpServers", "servers", "mcp", "mcp_servers" or "context_servers" object. ${cure}`,
    );
  }
  const pathsIn = (at: string[]) => Object.keys(objectAt(file.value, ...at)).map((name) => [...at, name]);
  const own = section ? pathsIn(section) : [];
  const replaced = new Set(own.map((at) => at.at(-1)));
  return [...usual.flatMap(pathsIn).filter((at) => !replaced.has(at.at(-1))), ...own];
}

/** A server from one of Zed's extensions, or one that an organisation defines for opencode. */
function isDefinedElsewhere({ written, entry }: DeclaredServer): boolean {
  if (entry.command !== undefined || entry.url !== undefined) return false;
  return "settings" in written || written.source === "extension" || Object.keys(written).join() === "enabled";
}

function withoutEmpty({ includeTools, excludeTools }: ToolChoice): ToolChoice | undefined {
  if (excludeTools?.length) return { includeTools, excludeTools };
  return includeTools && { includeTools };
}

function narrowed(entry: Entry, { includeTools, excludeTools = [] }: ToolChoice = {}): Entry {
  const excluded = [...(entry.excludeTools ?? []), ...excludeTools];
  return {
    ...entry,
    includeTools: entry.includeTools?.filter((tool) => includeTools?.includes(tool) ?? true) ?? includeTools,
    excludeTools: excluded.length > 0 ? excluded : undefined,
  };
}

/** VS Code asks for each of its `inputs`, and offers these answers. */
function inputDefaultsIn(value: unknown): Map<string, string> {
  const inputs = [valueAt(value, "inputs"), valueAt(value, "mcp", "inputs")].flat().filter(isObject);
  return new Map(inputs.flatMap((input) => (input.default === undefined ? [] : [[`${input.id}`, `${input.default}`]])));
}
