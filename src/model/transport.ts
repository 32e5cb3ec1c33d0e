import OpenAI from "openai";
import type { Dispatcher } from "undici";
import { codeOf, messageOf } from "../core/errors.js";
import { isObject, type JsonObject } from "../core/json.js";
import type { Access } from "./access.js";
import { clientFor, dispatcherFor } from "./client.js";
import { maskKeys } from "./mask-keys.js";
import { halfCallsOf, isEventStream, readReply } from "./read-reply.js";
import { type RawRefusal, type Refusal, readRefusal, refusalInside, retryAfterMs } from "./refusals.js";
import type { ParsedTurn, Wire } from "./wires/wire.js";

const SHORTEST_MASKED_IN_ERRORS = 4;

export interface Outgoing {
  body: JsonObject;
  /** An agent's protocol headers, with names in lower case. */
  headers?: Record<string, string>;
  /** A short-lived bearer token, in place of a key. */
  token?: string;
}

/** A turn, with the whole reply that held it. */
export interface Answer extends ParsedTurn {
  reply: JsonObject;
  wasStreamed: boolean;
}

/** Sends a request once, and masks the keys in whatever comes back. Retrying is left to `Endpoint`. */
export class Transport {
  readonly #client: OpenAI;
  readonly #dispatcher: Dispatcher;
  readonly #secrets: Set<string>;

  constructor(
    private readonly baseUrl: string,
    private readonly access: Access,
    private readonly timeoutMs: number,
  ) {
    this.#secrets = new Set(access.secrets);
    this.#dispatcher = dispatcherFor(baseUrl);
    this.#client = clientFor(baseUrl, access, this.#dispatcher);
  }

  async send(wire: Wire, request: Outgoing, signal: AbortSignal): Promise<Answer | Refusal> {
    if (request.token) this.#secrets.add(request.token);
    const outcome = await this.#post(wire, request, signal);
    if ("message" in outcome) return maskKeys(outcome, this.#secrets);
    return readRefusal(maskKeys(outcome, this.#secrets, SHORTEST_MASKED_IN_ERRORS), request.body);
  }

  async #post(wire: Wire, { body, headers, token }: Outgoing, signal: AbortSignal): Promise<Answer | RawRefusal> {
    const limit = new AbortController();
    const abort = () => limit.abort();
    const timer = setTimeout(abort, this.timeoutMs);
    signal.addEventListener("abort", abort);
    try {
      signal.throwIfAborted();
      const bearer = token && { authorization: `Bearer ${token}` };
      const options = { body, headers: { ...this.#headers(wire, headers), ...bearer }, signal: limit.signal };
      const response = await this.#client.post(wire.url?.(this.baseUrl) ?? wire.path, options).asResponse();
      const text = await response.text();
      const read = readReply(wire, text);
      if ("fault" in read) return { status: 502, text: read.fault, halfCalls: halfCallsOf(text) };
      const { reply } = read;
      const turn = isObject(reply) && !reply.error ? wire.parse(reply) : undefined;
      return turn && isObject(reply)
        ? { ...turn, reply, wasStreamed: isEventStream(text) }
        : { ...refusalInside(reply), halfCalls: halfCallsOf(text) };
    } catch (error) {
      signal.throwIfAborted();
      if (limit.signal.aborted) return { status: 0, text: `no answer within ${this.timeoutMs / 1000} s` };
      return refusalOf(error);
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
}

function refusalOf(error: unknown): RawRefusal {
  if (error instanceof OpenAI.APIError && error.status !== undefined) {
    const text = isObject(error.error) ? String(error.error.body) : error.message;
    return { status: error.status, text, retryAfterMs: retryAfterMs(error.headers) };
  }
  if (error instanceof OpenAI.APIConnectionTimeoutError) return { status: 0, text: "connect timeout" };
  let cause = error;
  while (cause instanceof Error && cause.cause) cause = cause.cause;
  return { status: 0, text: messageOf(cause) || (codeOf(cause) ?? "the connection failed") };
}
