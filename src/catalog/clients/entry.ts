import { distance } from "fastest-levenshtein";
import { z } from "zod";
import { UserError } from "../../core/errors.js";
import { isObject, type JsonObject } from "../../core/json.js";
import type { OAuthClient } from "../../core/stack.js";
import { slug } from "../../core/text.js";
import type { DataFile, Path } from "../data-file.js";
import type { ToolChoice } from "./settings.js";

const word = z.union([z.string(), z.union([z.number(), z.boolean()]).transform(String)], "write text in quotes");
const list = z.array(word, "write a list, in square brackets");
/** VS Code takes null for a variable that is not to be set. */
const words = z
  .record(z.string(), word.nullable(), "write names with their values, in braces")
  .transform((all) => Object.fromEntries(Object.entries(all).flatMap(([k, v]) => (v === null ? [] : [[k, v]]))));
const scopes = z.union([z.string(), list.transform((all) => all.join(" "))]);

const oauthSchema = z
  .object({
    ...{ clientId: word, client_id: word, CLIENT_ID: word },
    ...{ clientSecret: word, client_secret: word, CLIENT_SECRET: word },
    ...{ callbackPort: z.int(), callback_port: z.int(), redirectUri: z.string(), callback_url: z.string() },
    ...{ scope: scopes, scopes, enabled: z.boolean() },
  })
  .partial();

/** The keys that concern us, in every client's spelling. People copy entries from one client to another. */
const entrySchema = z
  .object({
    type: z
      .string()
      .regex(
        /^(stdio|local|remote|sse|http|streamable.?http)$/i,
        "write stdio, http or sse (for opencode, local or remote)",
      ),
    command: z.string().trim().min(1, "it is empty. Name the server's program"),
    args: list,
    ...{ env: words, environment: words, envFile: z.string(), cwd: z.string() },
    env_vars: z.array(z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)])),
    ...{ url: z.string(), serverUrl: z.string(), httpUrl: z.string() },
    ...{ headers: words, http_headers: words, env_http_headers: words },
    ...{ bearer_token_env_var: z.string(), bearer_token: z.string() },
    ...{ oauth: oauthSchema, auth: oauthSchema, scopes },
    ...{ includeTools: list, enabled_tools: list, enabledTools: list },
    ...{ excludeTools: list, disabled_tools: list, disabledTools: list },
    ...{ disabled: z.boolean("write true or false"), enabled: z.boolean("write true or false") },
  })
  .partial();

export const ENTRY_KEYS = Object.keys(entrySchema.shape);
const ADDRESS_KEYS = ["command", "url", "serverUrl", "httpUrl"];

/** One server's entry in our own words, with no variable filled in. */
export interface Entry extends ToolChoice {
  command?: string;
  args: string[];
  env: Record<string, string>;
  /** Variables that it gets from our environment, if they are set. */
  passedVariables: string[];
  envFile?: string;
  cwd?: string;
  url?: string;
  isSse: boolean;
  headers: Record<string, string>;
  /** Headers, each with the variable that holds its value. */
  headerVariables: Record<string, string>;
  tokenVariable?: string;
  oauth?: OAuthClient;
}

export function readEntry(file: DataFile, written: JsonObject, at: Path): Entry {
  refuseTypos(file, written, at);
  const given = file.parse(entrySchema, flattened(written), at);
  const transport = given.type ?? written.transport ?? written.transportType;
  return {
    command: given.command,
    args: given.args ?? [],
    env: { ...given.environment, ...given.env },
    passedVariables: given.env_vars ?? [],
    envFile: given.envFile,
    cwd: given.cwd,
    url: given.httpUrl ?? given.serverUrl ?? given.url,
    isSse: given.httpUrl === undefined && String(transport).toLowerCase() === "sse",
    headers: {
      ...(given.bearer_token && { Authorization: `Bearer ${given.bearer_token}` }),
      ...given.http_headers,
      ...given.headers,
    },
    headerVariables: given.env_http_headers ?? {},
    tokenVariable: given.bearer_token_env_var,
    oauth: oauthOf({ scopes: given.scopes, ...given.auth, ...given.oauth }),
    includeTools: given.includeTools ?? given.enabled_tools ?? given.enabledTools,
    excludeTools: given.excludeTools ?? given.disabled_tools ?? given.disabledTools,
  };
}

/** opencode writes a command as a list, and Zed once wrote it as an object. `oauth: false` and the like name no client. */
function flattened(written: JsonObject): JsonObject {
  const { command, args } = written;
  const flat = { ...written };
  if (Array.isArray(command))
    Object.assign(flat, { command: command[0] ?? "", args: command.slice(1).concat(args ?? []) });
  if (isObject(command)) Object.assign(flat, { command: command.path ?? "", args: command.args, env: command.env });
  return Object.fromEntries(
    Object.entries(flat).filter(([key, value]) => (/^o?auth$/.test(key) ? isObject(value) : value !== null)),
  );
}

function oauthOf(given: z.infer<typeof oauthSchema>): OAuthClient | undefined {
  const redirectPort = Number(URL.parse(given.redirectUri ?? given.callback_url ?? "")?.port) || undefined;
  const fields = Object.entries({
    clientId: given.clientId ?? given.client_id ?? given.CLIENT_ID,
    clientSecret: given.clientSecret ?? given.client_secret ?? given.CLIENT_SECRET,
    scope: given.scope ?? given.scopes,
    callbackPort: given.callbackPort ?? given.callback_port ?? redirectPort,
  }).filter(([, value]) => value);
  return fields.length > 0 && given.enabled !== false ? Object.fromEntries(fields) : undefined;
}

/** Clients keep keys of their own in an entry, so an unknown key is an error only if it nearly spells one of ours. */
function refuseTypos(file: DataFile, written: JsonObject, at: Path): void {
  const hasAddress = ADDRESS_KEYS.some((key) => key in written);
  // `scope` is a key of Claude Code's own.
  const wanted = hasAddress
    ? ENTRY_KEYS.filter((key) => !(key in written) && !ADDRESS_KEYS.includes(key) && key !== "scopes")
    : ADDRESS_KEYS;
  const letters = (key: string) => [...slug(key)].sort().join("");
  // People switch a key off by putting a mark before it.
  for (const key of Object.keys(written).filter((name) => /^[a-z]/i.test(name) && !ENTRY_KEYS.includes(name))) {
    const meant = wanted.find(
      (known) => distance(slug(key), slug(known)) <= (hasAddress ? 1 : 2) || letters(key) === letters(known),
    );
    if (meant) throw new UserError(`${file.locate([...at, key])}: unknown key "${key}". Did you mean "${meant}"?`);
  }
}
