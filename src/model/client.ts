import OpenAI, { type APIError, type ClientOptions } from "openai";
import { Agent, type Dispatcher, EnvHttpProxyAgent, fetch, type RequestInit, Response } from "undici";
import { LIMITS, mebibytes } from "../core/limits.js";
import { type Access, isLoopback } from "./access.js";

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
    // The client's types describe Node's own copy of undici, which differs from this one in details.
    fetch: fetchWithinSizeLimit as unknown as ClientOptions["fetch"],
    // Following a redirect would send the prompt and custom key headers to an address that the user never named.
    // "error" would be faster, but with it undici loses the abort signal in a garbage collection and can hang.
    fetchOptions: { dispatcher, redirect: "manual" } as ClientOptions["fetchOptions"],
  } satisfies ClientOptions;
  // No option stops the client from reading this variable and sending its headers to every endpoint.
  return withoutVariable("OPENAI_CUSTOM_HEADERS", () => new WholeErrorClient(options));
}

/** Its errors hold the whole body as text. The plain client keeps only `error`, but many servers explain elsewhere. */
class WholeErrorClient extends OpenAI {
  protected override makeStatusError(status: number, json: object, text: string | undefined, headers: Headers): APIError {
    return new OpenAI.APIError(status, { body: text ?? JSON.stringify(json) }, undefined, headers);
  }
}

/** The dispatcher limits the bytes that arrive. A compressed reply must keep to the limit once it is inflated too. */
async function fetchWithinSizeLimit(url: string, init: RequestInit & { body: string }): Promise<Response> {
  // Node turns text into bytes faster than fetch does.
  const response = await fetch(url, { ...init, body: Buffer.from(init.body) });
  if (!response.body || !response.headers.has("content-encoding")) return response;
  let bytes = 0;
  const limiter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      bytes += chunk.length;
      if (bytes > LIMITS.fileBytes) throw new Error(`a reply over the limit of ${mebibytes(LIMITS.fileBytes)}`);
      output.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(limiter), response);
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
