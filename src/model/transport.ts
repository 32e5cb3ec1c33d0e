import { brotliDecompressSync, unzipSync } from "node:zlib";
import OpenAI from "openai";
import { Agent, EnvHttpProxyAgent, request } from "undici";
import { codeOf, messageOf } from "../core/errors.js";
import { isObject, type JsonObject, mapStrings, nestsDeeperThan } from "../core/json.js";
import { LIMITS } from "../core/limits.js";
import { type Access, isLoopback } from "./access.js";
import { type Refusal, refusalInside, retryAfterMs } from "./refusals.js";
import type { ParsedTurn, Wire } from "./wires/wire.js";

/** Shorter keys are placeholders for local servers. Masking those would garble what the model said. */
const SHORTEST_MASKED_IN_TURNS = 12;
const SHORTEST_MASKED_IN_ERRORS = 4;

/** Sends one request, once. Retrying is the endpoint's job alone, and keys go no further than this class. */
export class Transport {
  readonly #client: OpenAI;
  readonly #dispatcher;

  constructor(
    baseUrl: string,
    private readonly access: Access,
    private readonly wire: Wire,
    private readonly timeoutMs: number,
  ) {
    // Node's fetch gives up on headers after 300 s. Our own time limit applies instead.
    const options = { headersTimeout: 0, bodyTimeout: 0, maxResponseSize: LIMITS.fileBytes };
    const usesProxy =
      !isLoopback(baseUrl) &&
      ["HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"].some((name) => process.env[name]);
    const dispatcher = usesProxy ? new EnvHttpProxyAgent(options) : new Agent(options);
    this.#dispatcher = dispatcher;
    // Our own headers alone: the client would add OpenAI's account headers from the environment, whatever the endpoint.
    const headers = {
      "content-type": "application/json",
      accept: "application/json",
      "user-agent": "leakhunt",
      ...(access.key !== undefined && { authorization: `Bearer ${access.key}` }),
      ...Object.fromEntries(Object.entries(access.headers).map(([name, value]) => [name.toLowerCase(), value])),
    };
    // Not fetch, whose streams cost an eighth of a trial's time. This follows no redirect either.
    const send = async (url: string, { body, signal }: { body: string; signal: AbortSignal }) => {
      const reply = await request(url, { method: "POST", body, signal, headers, dispatcher });
      const text = decode(Buffer.from(await reply.body.arrayBuffer()), reply.headers["content-encoding"]);
      const init = { status: reply.statusCode, headers: reply.headers as Record<string, string> };
      // The client keeps only a body's `error` field, and many servers explain themselves elsewhere.
      return new Response(reply.statusCode < 300 ? text || null : JSON.stringify({ error: { message: text } }), init);
    };
    this.#client = new OpenAI({
      baseURL: baseUrl,
      apiKey: "set in send",
      maxRetries: 0,
      timeout: 2 ** 31 - 1,
      logLevel: "off",
      defaultQuery: access.query,
      fetch: send as unknown as typeof globalThis.fetch,
    });
  }

  async send(body: JsonObject, signal: AbortSignal): Promise<ParsedTurn | Refusal> {
    const limit = new AbortController();
    const abort = () => limit.abort();
    const timer = setTimeout(abort, this.timeoutMs);
    signal.addEventListener("abort", abort);
    try {
      signal.throwIfAborted();
      const reply = await this.wire.send(this.#client, body, { signal: limit.signal });
      if (nestsDeeperThan(reply, LIMITS.jsonDepth))
        return { status: 502, text: `a reply nested over ${LIMITS.jsonDepth} deep` };
      const turn = isObject(reply) && !reply.error ? this.wire.parse(reply) : undefined;
      return turn
        ? this.#mask(turn, SHORTEST_MASKED_IN_TURNS)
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

  #mask<Value>(value: Value, shortest: number): Value {
    const secrets = this.access.secrets.filter((secret) => secret.length >= shortest);
    const spellings = secrets.flatMap((secret) => [secret, encodeURIComponent(secret), secret.replaceAll("/", "\\/")]);
    const mask = (text: string) => spellings.reduce((masked, secret) => masked.replaceAll(secret, "[key]"), text);
    return spellings.length === 0 ? value : mapStrings(value, mask, mask);
  }
}

/** Some gateways compress though they were not asked to. */
function decode(bytes: Buffer, encoding: string | string[] | undefined): string {
  const inflate =
    encoding === "br" ? brotliDecompressSync : /gzip|deflate/.test(String(encoding)) ? unzipSync : undefined;
  return new TextDecoder().decode(inflate?.(bytes, { maxOutputLength: LIMITS.fileBytes }) ?? bytes);
}

function refusalOf(error: unknown): Refusal {
  if (error instanceof OpenAI.APIError && error.status !== undefined) {
    const text = isObject(error.error) ? String(error.error.message) : error.message;
    return { status: error.status, text, retryAfterMs: retryAfterMs(error.headers) };
  }
  let cause = error;
  while (cause instanceof Error && cause.cause) cause = cause.cause;
  return { status: 0, text: messageOf(cause) || (codeOf(cause) ?? "the connection failed") };
}
