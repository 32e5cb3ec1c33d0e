import OpenAI from "openai";
import type { Dispatcher } from "undici";
import { codeOf, messageOf } from "../core/errors.js";
import { isObject, type JsonObject, mapStrings } from "../core/json.js";
import type { Access } from "./access.js";
import { clientFor, dispatcherFor } from "./client.js";
import { readReply } from "./read-reply.js";
import { type Refusal, refusalInside, retryAfterMs } from "./refusals.js";
import type { ParsedTurn, Wire } from "./wires/wire.js";

/** Shorter keys are placeholders for local servers. Masking those would garble what the model said. */
const SHORTEST_MASKED_IN_TURNS = 12;
const SHORTEST_MASKED_IN_ERRORS = 4;

export interface Outgoing {
  body: JsonObject;
  /** An agent's protocol headers, with names in lower case. */
  headers?: Record<string, string>;
}

/** A turn, with the whole reply that held it. */
export interface Answer extends ParsedTurn {
  reply: JsonObject;
}

/** Sends a request once, and masks the keys in whatever comes back. Retrying is left to `Endpoint`. */
export class Transport {
  readonly #client: OpenAI;
  readonly #dispatcher: Dispatcher;

  constructor(
    private readonly baseUrl: string,
    private readonly access: Access,
    private readonly timeoutMs: number,
  ) {
    this.#dispatcher = dispatcherFor(baseUrl);
    this.#client = clientFor(baseUrl, access, this.#dispatcher);
  }

  async send(wire: Wire, { body, headers }: Outgoing, signal: AbortSignal): Promise<Answer | Refusal> {
    const limit = new AbortController();
    const abort = () => limit.abort();
    const timer = setTimeout(abort, this.timeoutMs);
    signal.addEventListener("abort", abort);
    try {
      signal.throwIfAborted();
      const options = { body, headers: this.#headers(wire, headers), signal: limit.signal };
      const response = await this.#client.post(wire.url?.(this.baseUrl) ?? wire.path, options).asResponse();
      const read = readReply(wire, await response.text());
      if ("fault" in read) return { status: 502, text: read.fault };
      const { reply } = read;
      const turn = isObject(reply) && !reply.error ? wire.parse(reply) : undefined;
      return turn && isObject(reply)
        ? this.#mask({ ...turn, reply }, SHORTEST_MASKED_IN_TURNS)
        : this.#mask(refusalInside(reply), SHORTEST_MASKED_IN_ERRORS);
    } catch (error) {
      signal.throwIfAborted();
      if (limit.signal.aborted) return { status: 0, text: `no answer within ${this.timeoutMs / 1000} s` };
      return this.#mask(refusalOf(error), SHORTEST_MASKED_IN_ERRORS);
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", abort);
    }
  }

  close(): Promise<void> {
    return this.#dispatcher.destroy();
  }

  /** The user's own headers win. Beta features are a list, so the agent's and the user's add up. */
  #headers(wire: Wire, agents: Record<string, string> = {}): Record<string, string | null> {
    const users = Object.entries(this.access.headers).map(([given, value]) => {
      const name = given.toLowerCase();
      return [name, name.endsWith("-beta") && agents[name] ? `${agents[name]},${value}` : value];
    });
    return { ...wire.headers?.(this.access.key), ...agents, ...Object.fromEntries(users) };
  }

  #mask<Value>(value: Value, shortest: number): Value {
    const secrets = this.access.secrets.filter((secret) => secret.length >= shortest);
    const spellings = secrets.flatMap((secret) => [secret, encodeURIComponent(secret), secret.replaceAll("/", "\\/")]);
    const mask = (text: string) => spellings.reduce((masked, secret) => masked.replaceAll(secret, "[key]"), text);
    return spellings.length === 0 ? value : mapStrings(value, mask, mask);
  }
}

function refusalOf(error: unknown): Refusal {
  if (error instanceof OpenAI.APIError && error.status !== undefined) {
    const text = isObject(error.error) ? String(error.error.body) : error.message;
    return { status: error.status, text, retryAfterMs: retryAfterMs(error.headers) };
  }
  if (error instanceof OpenAI.APIConnectionTimeoutError) return { status: 0, text: "connect timeout" };
  let cause = error;
  while (cause instanceof Error && cause.cause) cause = cause.cause;
  return { status: 0, text: messageOf(cause) || (codeOf(cause) ?? "the connection failed") };
}
