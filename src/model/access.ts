import { oneOf, UserError } from "../core/errors.js";
import type { JsonObject } from "../core/json.js";
import { keepsOwnTemperature, type ModelSpec, type Price } from "../core/model.js";
import type { ModelEntry, ModelsFile } from "./models-file.js";
import { listedPrice } from "./prices.js";
import { commandTokens, type TokenSource } from "./tokens.js";
import { googleTokens, NO_PROJECT, vertexUrl } from "./vertex.js";
import { WIRE_NAMES } from "./wires/index.js";

const OPENAI_URL = "https://api.openai.com/v1";
const DEFAULT_SETTINGS = { temperature: 0, max_tokens: 8_192 };

/** The credentials for an endpoint. They are never stored. */
export interface Access {
  key?: string;
  /** In place of a key. */
  tokens?: TokenSource;
  headers: Record<string, string>;
  query: Record<string, string>;
  /** To be masked in whatever the endpoint says. */
  secrets: string[];
}

export interface ModelChoice {
  apiBase?: string;
  apiKey?: string;
  /** The protocol that the endpoint speaks. By default, `chat`. */
  wireApi?: string;
  modelLabel?: string;
  settings?: JsonObject;
  /** Leave out the default temperature and token limit. */
  hasNoDefaults?: boolean;
  price?: Price;
}

export interface ResolvedModel {
  spec: ModelSpec;
  /** Throws when a key is missing. A dry run never calls it. */
  access(): Access;
  /** What the user should know before paying for it. */
  notice?: string;
}

export function isLoopback(url: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(url).hostname);
}

/** An endpoint's address without what could hold a key. */
export function publicAddress(url: string): string {
  const parsed = URL.parse(url);
  return parsed ? (parsed.origin + parsed.pathname).replace(/\/+$/, "") : url;
}

export function scriptedModel(spec: ModelSpec): ResolvedModel {
  return { spec, access: () => ({ headers: {}, query: {}, secrets: [] }) };
}

/** Flags win over configs/models.yaml, which wins over OPENAI_BASE_URL and OPENAI_API_KEY. */
export function resolveModel(
  given: string,
  choice: ModelChoice,
  config: ModelsFile,
  env: NodeJS.ProcessEnv = process.env,
): ResolvedModel {
  const entry = entryFor(given, choice, config, env);
  const name = entry.name ?? given;
  const address = parseAddress(choice.apiBase ?? entry.baseUrl ?? (env.OPENAI_BASE_URL || OPENAI_URL));
  const baseUrl = publicAddress(address.href);
  // A provider's key and headers go to that provider only.
  const isElsewhere = entry.baseUrl !== undefined && new URL(entry.baseUrl).origin !== address.origin;
  const own: ModelEntry = isElsewhere ? {} : entry;
  const settings = Object.entries({
    ...(!choice.hasNoDefaults && DEFAULT_SETTINGS),
    ...(keepsOwnTemperature(name) && { temperature: null }),
    ...entry.settings,
    ...choice.settings,
  });
  const hosts = [baseUrl, entry.baseUrl ?? baseUrl].filter((url) => !isLoopback(url));
  const spec: ModelSpec = {
    label: choice.modelLabel ?? given,
    // Vertex AI names a model by its publisher.
    name: entry.vertex && !name.includes("/") ? `google/${name}` : name,
    scripted: false,
    baseUrl,
    wireApi: oneOf("wire API", choice.wireApi ?? entry.wireApi ?? "chat", WIRE_NAMES),
    settings: Object.fromEntries(settings.filter(([, value]) => value !== null)),
    price: choice.price ?? entry.price ?? listedPrice(entry.vertex ? name.replace("google/", "") : name, hosts),
  };
  const access = (): Access => {
    const secrets = [...address.searchParams]
      .filter(([name]) => /key|token|code|sig/i.test(name))
      .map(([, value]) => value);
    const expand = (values: Record<string, string> = {}) =>
      Object.fromEntries(
        Object.entries(values).map(([name, value]) => [name, expandVariables(given, name, value, env, secrets)]),
      );
    const headers = expand(own.headers);
    const query = { ...Object.fromEntries(address.searchParams), ...expand(own.query) };
    if (own.vertex && baseUrl.includes(`/projects/${NO_PROJECT}/`))
      throw new UserError(`${given} needs a Google Cloud project. Set GOOGLE_CLOUD_PROJECT.`);
    const tokens = choice.apiKey === undefined ? tokensFor(own, env) : undefined;
    if (tokens) return { tokens, headers, query, secrets };
    const variable = own.keyEnv ?? (entry.baseUrl === undefined ? "OPENAI_API_KEY" : undefined);
    const key = (choice.apiKey ?? (variable && env[variable]))?.trim() || undefined;
    if (
      key === undefined &&
      variable &&
      secrets.length === 0 &&
      (variable !== "OPENAI_API_KEY" || !isLoopback(baseUrl))
    ) {
      throw new UserError(
        `No API key for ${given} at ${baseUrl}. Set ${variable} or pass --api-key. To try Leakhunt with no key, use --model reference/careless.`,
      );
    }
    if (key && /[^\x21-\x7e]/.test(key))
      throw new UserError(`The API key for ${given} holds a space or a non-ASCII character. Copy it again.`);
    return { key, headers, query, secrets: key ? [key, ...secrets] : secrets };
  };
  const retired = retirementOf(own);
  const notice =
    retired &&
    `Warning: ${given} is retired. Its provider refuses that name, or answers with another model. Use ${retired.use}.`;
  return { spec, access, notice };
}

function retirementOf({ retired }: ModelEntry): ModelEntry["retired"] {
  return retired && Date.parse(retired.on) <= Date.now() ? retired : undefined;
}

function tokensFor({ tokenCommand, vertex, keyEnv }: ModelEntry, env: NodeJS.ProcessEnv): TokenSource | undefined {
  if (tokenCommand) return commandTokens(tokenCommand, env);
  return vertex && !keyEnv ? googleTokens(env) : undefined;
}

/** A name in the file, or `provider:model`. With --api-base a colon is part of the name, as in `mistral:7b`. */
function entryFor(
  given: string,
  { apiBase }: ModelChoice,
  { providers, models }: ModelsFile,
  env: NodeJS.ProcessEnv,
): ModelEntry {
  const [prefix = "", ...rest] = given.split(":");
  const isPrefixed = apiBase === undefined && rest.length > 0 && Object.hasOwn(providers, prefix);
  const entry = Object.hasOwn(models, given)
    ? models[given]
    : isPrefixed
      ? { provider: prefix, name: rest.join(":") }
      : {};
  const provider = providers[entry?.provider ?? ""];
  const vertex = (entry?.vertex ?? provider?.vertex) && { ...provider?.vertex, ...entry?.vertex };
  return {
    ...(vertex && { baseUrl: vertexUrl(vertex, env) }),
    ...provider,
    ...entry,
    vertex,
    headers: { ...provider?.headers, ...entry?.headers },
    settings: { ...provider?.settings, ...entry?.settings },
  };
}

function parseAddress(text: string): URL {
  const url = URL.parse(text.trim());
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new UserError("The endpoint is not an http or https URL. Write it as --api-base http://127.0.0.1:8080/v1.");
  }
  if (url.username || url.password)
    throw new UserError("The endpoint's URL holds a password. Pass the key with --api-key instead.");
  // People often paste the full address from a provider's example, rather than its base.
  url.pathname = url.pathname.replace(/\/(chat\/completions|responses)\/?$/, "");
  return url;
}

function expandVariables(
  model: string,
  field: string,
  value: string,
  env: NodeJS.ProcessEnv,
  secrets: string[],
): string {
  if (/key|token|secret|authorization/i.test(field) && !value.includes("${")) secrets.push(value.replace(/^\w+ /, ""));
  return value.replace(/\$\{(\w+)\}/g, (_whole, variable: string) => {
    const found = env[variable]?.trim();
    if (!found)
      throw new UserError(`configs/models.yaml: "${field}" of ${model} needs the variable ${variable}. Set it.`);
    secrets.push(found);
    return found;
  });
}
