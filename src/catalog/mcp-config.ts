import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { parse as parseEnv } from "dotenv";
import { UserError } from "../core/errors.js";
import { fingerprint } from "../core/json.js";
import type { ConfiguredServer, OAuthClient, ServerAddress } from "../core/stack.js";
import { readText } from "../system/files.js";
import { type DeclaredServer, namingClient, readClientConfig } from "./clients/client-config.js";
import { withSplitCommand } from "./clients/command-line.js";
import type { Entry } from "./clients/entry.js";
import { type VariableScope, Variables } from "./mcp-variables.js";

/**
 * The servers that an MCP client's config file switches on. With `onFault`, a server whose entry is bad is left out, and
 * is not an error.
 */
export function loadMcpConfig(path: string, onFault?: (name: string, fault: UserError) => void): ConfiguredServer[] {
  const { servers, faults, scope, client } = readClientConfig(path);
  const loaded = servers.flatMap((server) => {
    try {
      return [serverOf(server, scope)];
    } catch (error) {
      faults.push({ name: server.name, error: namingClient(error, client) });
      return [];
    }
  });
  if (onFault) for (const { name, error } of faults) onFault(serverName(name) || "unnamed", error);
  const fatal = faults.find(({ isClientsOwn }) => !isClientsOwn) ?? (loaded.length === 0 ? faults[0] : undefined);
  if (fatal && !onFault) throw fatal.error;
  return loaded;
}

/** What the file holds that `loadMcpConfig` leaves out, in words for the user. */
export function mcpConfigNotices(path: string): string[] {
  return readClientConfig(path).notices;
}

const serverName = (given: string) => given.replace(/[^A-Za-z0-9-]+/g, "_").replace(/^_|_$/g, "");

function serverOf(
  { name: given, where, written, entry, choice }: DeclaredServer,
  scope: VariableScope,
): ConfiguredServer {
  const name = serverName(given);
  if (name === "") throw new UserError(`${where}: "${given}" cannot name a server. Use letters and digits.`);
  if ((entry.command === undefined) === (entry.url === undefined))
    throw new UserError(`${where}: a server has a "command" or a "url". Give one of the two.`);
  const variables = new Variables(scope, where, entry.command === undefined ? {} : entry.env);
  const reach =
    entry.command === undefined ? httpReach(entry, variables, where) : stdioReach(entry, variables, scope, where);
  const { includeTools, excludeTools } = entry;
  return {
    name,
    where,
    reach,
    secrets: variables.keys.secrets,
    credentials: variables.keys.credentials,
    digest: fingerprint(choice ? [written, choice] : written).slice(0, 8),
    ...(includeTools && { includeTools }),
    ...(excludeTools && { excludeTools }),
  };
}

function httpReach(entry: Entry, variables: Variables, where: string): ServerAddress {
  const { isSse, oauth, tokenVariable } = entry;
  const url = variables.fill(entry.url ?? "");
  if (!/^https?:$/.test(URL.parse(url)?.protocol ?? ""))
    throw new UserError(`${where}: its "url" is not an http or https URL. Correct it.`);
  // People paste the token itself here, and the error for an unset variable would print it.
  if (tokenVariable !== undefined && !process.env[tokenVariable] && !/^[A-Z_][A-Z\d_]*$/.test(tokenVariable))
    throw new UserError(
      `${where}: "bearer_token_env_var" names no variable that is set. Give the name, not the token.`,
    );
  const headers = {
    ...variables.fillAll(entry.headers),
    ...variables.thoseSet(Object.entries(entry.headerVariables)),
    ...(tokenVariable && { Authorization: `Bearer ${variables.token(tokenVariable)}` }),
  };
  return { kind: "http", url, headers, ...(isSse && { isSse }), ...(oauth && { oauth: filled(oauth, variables) }) };
}

function filled({ callbackPort, ...texts }: OAuthClient, variables: Variables): OAuthClient {
  return { ...variables.fillAll(texts), ...(callbackPort && { callbackPort }) };
}

function stdioReach(entry: Entry, variables: Variables, { project }: VariableScope, where: string): ServerAddress {
  const { cwd = ".", envFile, passedVariables } = entry;
  const isPerTrial = cwd.startsWith("${leakhunt:");
  const folder = isPerTrial ? variables.fill(cwd) : resolve(project, variables.path(cwd));
  if (!isPerTrial && !existsSync(folder)) throw new UserError(`${where}: its "cwd" ${cwd} does not exist. Correct it.`);
  const fromFile = envFile === undefined ? {} : parseEnv(readText(resolve(project, variables.path(envFile))));
  const { command = "", args, env } = withSplitCommand(entry, folder, (word) => variables.path(word));
  for (const [name, value] of Object.entries(fromFile)) variables.keys.keep(value, name);
  return {
    kind: "stdio",
    command: variables.path(command),
    args: args.map((arg, index) => variables.fill(arg, /^-[\w-]+$/.exec(args[index - 1] ?? "")?.[0])),
    env: {
      ...fromFile,
      ...variables.thoseSet(passedVariables.map((name) => [name, name])),
      ...variables.fillAll(env),
    },
    cwd: folder,
  };
}
