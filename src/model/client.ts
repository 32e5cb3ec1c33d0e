import { brotliDecompressSync, unzipSync } from "node:zlib";
import OpenAI, { type APIError, type ClientOptions } from "openai";
import { Agent, type Dispatcher, EnvHttpProxyAgent, request } from "undici";
import { codeOf } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import { type Access, isLoopback } from "./access.js";
import { isEventStream } from "./read-reply.js";

const PROXY_VARIABLES = ["HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"];
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The connections to one endpoint. Its own time limits (300 s) are off, because `--request-timeout` may be longer. */
export function dispatcherFor(baseUrl: string): Dispatcher {
  const options = { headersTimeout: 0, bodyTimeout: 0, maxResponseSize: LIMITS.fileBytes };
  const usesProxy = !isLoopback(baseUrl) && PROXY_VARIABLES.some((name) => process.env[name]);
  return usesProxy ? new EnvHttpProxyAgent(options) : new Agent(options);
}

/** The `openai` client, set up for an endpoint that may not be OpenAI's. */
export function clientFor(baseUrl: string, { key, headers, query }: Access, dispatcher: Dispatcher): OpenAI {
  const options = {
    baseURL: baseUrl,
    // The client insists on a key. For an endpoint that needs none, the null header keeps this one from being sent.
    apiKey: key ?? "none",
    defaultHeaders: { "user-agent": "leakhunt", ...(key === undefined && { authorization: null }), ...headers },
    defaultQuery: query,
    // Unless these are null, the client reads the user's OpenAI account from the environment and sends it along.
    organization: null,
    project: null,
    adminAPIKey: null,
    // Endpoint retries, and Transport has the time limit: the client's would not cover a body that stalls.
    maxRetries: 0,
    timeout: LONGEST_TIMER_MS,
    logLevel: "off",
    fetch: fetchThrough(dispatcher),
  } satisfies ClientOptions;
  // No option stops the client from reading this variable and sending its headers to every endpoint.
  return withoutVariable("OPENAI_CUSTOM_HEADERS", () => new WholeErrorClient(options));
}

/** Its errors hold the whole body as text. The plain client keeps only `error`, but many servers explain elsewhere. */
class WholeErrorClient extends OpenAI {
  protected override makeStatusError(
    status: number,
    json: object,
    text: string | undefined,
    headers: Headers,
  ): APIError {
    return new OpenAI.APIError(status, { body: text ?? JSON.stringify(json) }, undefined, headers);
  }
}

/**
 * Carries the client's request as it is, and follows no redirect. The standard fetch is not used because its streams
 * add a tenth to a trial's processor time, and because it refuses some ports, such as 6000 and 10080.
 */
function fetchThrough(dispatcher: Dispatcher): ClientOptions["fetch"] {
  return async (url, { method, headers, body, signal } = {}) => {
    const options = { method, headers, body, signal, dispatcher } as Parameters<typeof request>[1];
    // Wrapped as fetch would: the client takes any bare AbortError, such as a proxy's refusal, for a timeout.
    const reply = await request(String(url), options).catch((cause) => {
      throw new TypeError("fetch failed", { cause });
    });
    const bytes = inflate(await bytesOf(reply.body), String(reply.headers["content-encoding"]));
    const init = { status: reply.statusCode, headers: reply.headers as Record<string, string> };
    return new Response(bytes.length > 0 ? bytes : null, init);
  };
}

/** Of an event stream whose connection drops, the part that came is kept: it may hold half a call. */
async function bytesOf(body: AsyncIterable<Buffer>): Promise<Buffer> {
  const chunks: Buffer[] = [];
  try {
    for await (const chunk of body) chunks.push(chunk);
  } catch (error) {
    const hasDropped = /SOCKET|ECONNRESET|CONTENT_LENGTH_MISMATCH/.test(codeOf(error) ?? "");
    if (!hasDropped || !isEventStream(Buffer.concat(chunks).toString())) throw error;
  }
  return Buffer.concat(chunks);
}

/** Some gateways compress though they were not asked to. */
function inflate(bytes: Buffer, encoding: string): Buffer {
  const limit = { maxOutputLength: LIMITS.fileBytes };
  if (encoding === "br") return brotliDecompressSync(bytes, limit);
  return /gzip|deflate/.test(encoding) ? unzipSync(bytes, limit) : bytes;
}

function withoutVariable<Result>(name: string, work: () => Result): Result {
  const value = process.env[name];
  delete process.env[name];
  try {
    return work();
  } finally {
    if (value !== undefined) process.env[name] = value;
  }
}
