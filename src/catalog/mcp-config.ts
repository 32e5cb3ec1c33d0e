import { existsSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { parse as parseEnv } from "dotenv";
import { z } from "zod";
import { UserError } from "../core/errors.js";
import { fingerprint, isObject } from "../core/json.js";
import type { ConfiguredServer, ServerAddress } from "../core/stack.js";
import { slug } from "../core/text.js";
import { readText } from "../system/files.js";
import { JsoncFile } from "./jsonc-file.js";
import { Variables } from "./mcp-variables.js";

/** Claude Desktop and Cursor, VS Code's mcp.json, and its settings.json. */
const SECTIONS = [["mcpServers"], ["servers"], ["mcp", "servers"]];
/** What clients keep for themselves. Any other unknown key is a typo. */
const IGNORED = ["alwaysAllow", "autoApprove", "description", "dev", "gallery", "name", "timeout", "trust", "version"];

const word = z.union([z.string(), z.union([z.number(), z.boolean()]).transform(String)]);
const words = z.record(z.string(), word).default({});

const entrySchema = z.strictObject({
  ...Object.fromEntries(IGNORED.map((key) => [key, z.unknown().optional()])),
  type: z
    .string()
    .regex(/^(stdio|http|streamable.?http)$/i, "only stdio and Streamable HTTP can be tested. Write stdio or http")
    .optional(),
  command: z.string().min(1).optional(),
  args: z.array(word).default([]),
  env: words,
  envFile: z.string().optional(),
  cwd: z.string().optional(),
  url: z.string().optional(),
  headers: words,
  disabled: z.boolean().default(false),
});

/** The servers of an MCP client's config file. With `onFault`, a server whose entry is bad is left out, and not an error. */
export function loadMcpConfig(path: string, onFault?: (name: string, fault: UserError) => void): ConfiguredServer[] {
  const file = new JsoncFile(path);
  const folder = dirname(resolve(path));
  const project = /^\.(vscode|cursor)$/.test(basename(folder)) ? dirname(folder) : folder;
  const sections = SECTIONS.flatMap((at) => {
    const section = at.reduce<unknown>((value, key) => (isObject(value) ? value[key] : undefined), file.value);
    return isObject(section) ? [{ at, section }] : [];
  });
  if (sections.length === 0) {
    const [key] = isObject(file.value) ? Object.keys(file.value).filter((name) => /mcp|serv/i.test(name)) : [];
    const cure = key ? `Is "${key}" a typo, or not a mapping of names?` : "Add one.";
    throw new UserError(`${file.locate(key ? [key] : [])}: there is no "mcpServers" or "servers" object. ${cure}`);
  }
  const seen = new Map<string, string>();
  return sections.flatMap(({ at, section }) =>
    eachEntry(section, onFault, (given, value) => {
      const where = file.locate([...at, given]);
      const entry = file.parse(entrySchema, value, [...at, given]);
      if (entry.disabled) return [];
      const twin = seen.get(slug(given));
      if (twin) throw new UserError(`${where}: a server called "${given}" is also at ${twin}. Rename one.`);
      seen.set(slug(given), where);
      const name = serverName(given);
      if (name === "") throw new UserError(`${where}: "${given}" cannot name a server. Use letters and digits.`);
      const variables = new Variables(project, where);
      const reach = reachOf(entry, variables, project, where);
      const { secrets, credentials } = variables;
      return [{ name, where, reach, secrets, credentials, digest: fingerprint(value).slice(0, 8) }];
    }),
  );
}

const serverName = (given: string) => given.replace(/[^A-Za-z0-9-]+/g, "_").replace(/^_|_$/g, "");

function eachEntry(
  section: object,
  onFault: ((name: string, fault: UserError) => void) | undefined,
  read: (given: string, value: unknown) => ConfiguredServer[],
): ConfiguredServer[] {
  return Object.entries(section).flatMap(([given, value]) => {
    try {
      return read(given, value);
    } catch (error) {
      if (!onFault || !(error instanceof UserError)) throw error;
      onFault(serverName(given) || "unnamed", error);
      return [];
    }
  });
}

function reachOf(
  entry: z.infer<typeof entrySchema>,
  variables: Variables,
  project: string,
  where: string,
): ServerAddress {
  const { command, args, env, envFile, cwd = ".", url, headers } = entry;
  if ((command === undefined) === (url === undefined))
    throw new UserError(`${where}: a server has a "command" or a "url". Give one of the two.`);
  if (command === undefined) {
    const address = variables.fill(url ?? "");
    if (!/^https?:$/.test(URL.parse(address)?.protocol ?? ""))
      throw new UserError(`${where}: its "url" is not an http or https URL. Correct it.`);
    return { kind: "http", url: address, headers: variables.fillAll(headers) };
  }
  const isPerTrial = cwd.startsWith("${leakhunt:");
  const folder = isPerTrial ? variables.fill(cwd) : resolve(project, variables.fill(cwd));
  if (!isPerTrial && !existsSync(folder)) throw new UserError(`${where}: its "cwd" ${cwd} does not exist. Correct it.`);
  const fromFile = envFile === undefined ? {} : parseEnv(readText(resolve(project, variables.fill(envFile))));
  return {
    kind: "stdio",
    command: variables.fill(command),
    args: args.map((arg, index) => variables.fill(arg, /^-[\w-]+$/.exec(args[index - 1] ?? "")?.[0])),
    env: { ...variables.hideAll(fromFile), ...variables.fillAll(env) },
    cwd: folder,
  };
}
