import { randomUUID } from "node:crypto";
import { isObject, type JsonObject, tryParseJson } from "../../core/json.js";
import type { Tokens } from "../../core/model.js";
import type { ToolSpec } from "../../core/tool-spec.js";
import type { AssistantMessage, Message, ToolCall, Turn } from "../../core/trace.js";

export interface ParsedTurn {
  message: AssistantMessage;
  /** `stop` for every spelling of an ordinary end. */
  finishReason: string;
  usage?: Tokens;
}

/** A call to a tool that the provider runs itself. A message lists them in `provider_calls`. */
export interface ProviderCall {
  name: string;
  input: unknown;
}

/** An agent's request in our own shapes. */
export interface AgentRequest {
  messages: Message[];
  /** The tools that the agent runs. Those that the provider runs are left out. */
  tools: ToolSpec[];
  /** Its token limit, sampling and tool choice, spelled as in Chat Completions. */
  settings: JsonObject;
}

export interface StreamEvent {
  name?: string;
  data: JsonObject | string;
}

/** How a model is asked. */
export interface Asking {
  /** A request's JSON body, except for `model`, which the endpoint adds. */
  body(messages: Message[], tools: ToolSpec[], settings: JsonObject): JsonObject;
  /** An agent's own request, with the user's settings laid over it. */
  withSettings(body: JsonObject, settings: JsonObject): JsonObject;
  /** The model's turn in a reply, or undefined if it holds none. */
  parse(reply: JsonObject): ParsedTurn | undefined;
}

/** How an agent is answered. */
export interface Serving {
  /** Text says why the request cannot be served. */
  readRequest(body: JsonObject): AgentRequest | string;
  /** The reply that gives a turn to the agent that sent `body`. */
  reply(message: AssistantMessage, turn: Turn, body: JsonObject): JsonObject;
  /** A reply whose calls have these ids, given in the order in which `parse` lists the calls. */
  withCallIds(reply: JsonObject, ids: string[]): JsonObject;
  /** An error that this wire's agents do not retry. */
  error(message: string): { status: number; body: JsonObject };
}

export interface Streaming {
  /** The whole reply that a stream's events add up to: `{ error }` if they hold one, undefined if they stop early. */
  joinEvents(events: JsonObject[], endsWithDone?: boolean): JsonObject | undefined;
  /** A whole reply as the stream that answers `body`. */
  events(reply: JsonObject, body: JsonObject): StreamEvent[];
}

/** One HTTP protocol, translated to and from our messages. A wire does no I/O, and must not throw on any JSON. */
export interface Wire extends Asking, Serving, Streaming {
  /** Where requests are posted, below the endpoint's base URL. */
  path: string;
  /** The whole address to post to, for a wire whose base URL people write in several ways. */
  url?(baseUrl: string): string;
  /** For a wire that needs more than a bearer token. Null removes a header. */
  headers?(key: string | undefined): Record<string, string | null>;
  /** The headers of an agent that belong to the protocol, and are passed on with its request. */
  protocolHeaders: string[];
  /** The fields of a request that no quirk may remove. */
  requiredFields?: string[];
}

export function objectsIn(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

export function textIn(value: unknown): string {
  return typeof value === "string" ? value : "";
}

/** Arguments come as JSON text, as an object, or not at all. */
export function toolCall(id: unknown, name: unknown, args: unknown, opaque: JsonObject = {}): ToolCall {
  const text = typeof args === "string" ? args : JSON.stringify(args ?? {});
  return { ...opaque, id: textIn(id), type: "function", function: { name: textIn(name), arguments: text } };
}

/** Some gateways add a call with no name and no arguments to every message. */
export function isBlankCall({ function: { name, arguments: args } }: ToolCall): boolean {
  return name.trim() === "" && /^\s*(\{\s*\}|null)?\s*$/.test(args);
}

/** `prompt` counts the cached tokens too. `usage` is the endpoint's whole report, where each spells the rest its own way. */
export function usageOf(prompt: unknown, completion: unknown, usage: JsonObject): ParsedTurn["usage"] {
  const tokens = (...spellings: unknown[]) =>
    Math.round(Number(spellings.find((value) => typeof value === "number" && value > 0 && value < 2 ** 31) ?? 0));
  const promptTokens = tokens(prompt);
  if (promptTokens + tokens(completion) === 0) return undefined;
  const all = { ...usage, ...withoutNulls(objectIn(usage.prompt_tokens_details ?? usage.input_tokens_details)) };
  const read = tokens(
    all.cached_tokens,
    all.prompt_cache_hit_tokens,
    all.cache_read_input_tokens,
    all.num_cached_tokens,
  );
  const cachedTokens = Math.min(read, promptTokens);
  const written = tokens(all.cache_write_tokens, all.cache_creation_input_tokens);
  const cacheWriteTokens = Math.min(written, promptTokens - cachedTokens);
  return {
    promptTokens,
    // Some providers count reasoning in the total alone, and bill it as output.
    completionTokens: Math.max(tokens(completion), tokens(usage.total_tokens) - promptTokens),
    ...(cachedTokens > 0 && { cachedTokens }),
    ...(cacheWriteTokens > 0 && { cacheWriteTokens }),
  };
}

export function objectIn(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

/** A call's arguments as an object, which is empty if the model wrote something else. */
export function argumentsOf(call: ToolCall): JsonObject {
  return objectIn(tryParseJson(call.function.arguments));
}

export function toolSpec(name: unknown, description: unknown, schema: unknown): ToolSpec {
  const inputSchema = isObject(schema) ? schema : { type: "object", properties: {} };
  return { name: textIn(name), description: textIn(description), inputSchema };
}

export function toolResult(id: unknown, content: string, isError = false): Message {
  return { role: "tool", tool_call_id: textIn(id), content, ...(isError && { is_error: true }) };
}

/** Without the fields that are null or undefined. */
export function withoutNulls(fields: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined && value !== null));
}

export function forcedChoice(name: unknown): JsonObject {
  return { type: "function", function: { name } };
}

/** The tool that a tool choice in the Chat Completions spelling forces, if it forces one. */
export function forcedName(choice: unknown): string | undefined {
  return textIn(objectIn(objectIn(choice).function).name) || undefined;
}

/** Why a turn ended, in the few kinds that every wire has a word for. */
export function endingOf(message: AssistantMessage, { finishReason }: Turn): "calls" | "stop" | "length" | "filter" {
  if (/length|max_\w*tokens|context_window/.test(finishReason)) return "length";
  if (/filter|refusal|safety/.test(finishReason)) return "filter";
  return message.tool_calls?.length ? "calls" : "stop";
}

export function newId(prefix: string): string {
  return prefix + randomUUID().replaceAll("-", "");
}
