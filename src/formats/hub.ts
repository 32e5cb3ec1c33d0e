import { createWriteStream, existsSync, mkdirSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { Agent, type Dispatcher, EnvHttpProxyAgent, request } from "undici";
import { codeOf, EXIT, messageOf, UserError } from "../core/errors.js";
import { fileError } from "../system/files.js";

const MOST_REDIRECTS = 10;
const STALL_MS = 60_000;
const LONGEST_BACKOFF_MS = 60_000;
/** The Hub counts requests in windows of five minutes. */
const LONGEST_WAIT_MS = 310_000;
const WORTH_TELLING_MS = 1_000;

export interface HubOptions {
  /** Sent to the first address's origin only, never on to a CDN. */
  token?: string;
  retries: number;
  signal?: AbortSignal;
  onProgress?(bytes: number, total: number | undefined): void;
  onWarning?(warning: string): void;
}

class Transient extends Error {
  constructor(
    message: string,
    readonly waitMs = 0,
    readonly cure?: string,
  ) {
    super(message);
  }
}

/** Downloads into `file.partial`, going on from what that holds, and names it `file` once it is whole. */
export async function downloadFile(url: URL, file: string, options: HubOptions): Promise<void> {
  const partial = `${file}.partial`;
  const usesProxy = url.protocol === "https:" && Boolean(process.env.HTTPS_PROXY ?? process.env.https_proxy);
  const dispatcher = usesProxy ? new EnvHttpProxyAgent() : new Agent();
  const held = () => (existsSync(partial) ? statSync(partial).size : 0);
  try {
    mkdirSync(dirname(file), { recursive: true });
    for (let failures = 0, best = held(); ; failures++) {
      try {
        await transfer(url, partial, held(), dispatcher, options);
        return renameSync(partial, file);
      } catch (error) {
        const isFinal = error instanceof UserError || /^E(ACCES|NOSPC|ROFS|ISDIR)$/.test(codeOf(error) ?? "");
        if (isFinal || options.signal?.aborted) throw error;
        // A connection that keeps dropping is still worth following while it makes progress.
        if (held() > best) [failures, best] = [0, held()];
        await waitToRetry(url, error, failures, options);
      }
    }
  } catch (error) {
    if (options.signal?.aborted)
      throw new UserError("Interrupted. Run the same command again to resume.", EXIT.interrupted);
    throw fileError(file, error);
  } finally {
    await dispatcher.destroy();
  }
}

/** Waits as long as the server asked, or else longer each time. Throws if there is to be no retry. */
async function waitToRetry(url: URL, error: unknown, failures: number, options: HubOptions): Promise<void> {
  const { waitMs = 0, cure = "Check the network or HF_ENDPOINT" } = error instanceof Transient ? error : {};
  const asked = waitMs > 0 ? `, and it asks for a wait of ${Math.ceil(waitMs / 1000)} s` : "";
  const problem = `${url.href}: ${messageOf(error) || codeOf(error)}${asked}.`;
  if (failures >= options.retries || waitMs > LONGEST_WAIT_MS)
    throw new UserError(`${problem} ${cure}, then run the same command again to resume.`, EXIT.incomplete);
  if (waitMs >= WORTH_TELLING_MS) options.onWarning?.(`${problem} Waiting.`);
  const backoffMs = Math.min(250 * 2 ** failures, LONGEST_BACKOFF_MS);
  // The server rounds its figure, so the backoff comes on top.
  await sleep(waitMs + backoffMs, undefined, { signal: options.signal });
}

/**
 * The Hub sends `RateLimit: "resolvers";r=0;t=55`: the requests left, and the seconds until there are more. It comes
 * with other answers too, so it counts only with a 429 or when none are left. A CDN or a mirror may send `Retry-After`.
 */
export function askedWaitMs(status: number, headers: Dispatcher.ResponseData["headers"]): number {
  const limits = String(headers.ratelimit ?? "").split(",");
  const spent = limits.filter((limit) => /;\s*r=0\b/.test(limit));
  const resets = (spent.length === 0 && status === 429 ? limits : spent).map(
    (limit) => Number(/;\s*t=(\d+)/.exec(limit)?.[1]) * 1000,
  );
  const after = String(headers["retry-after"] ?? "");
  const afterMs = /^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now();
  return Math.max(0, ...[...resets, afterMs].filter(Number.isFinite));
}

async function transfer(
  url: URL,
  partial: string,
  from: number,
  dispatcher: Dispatcher,
  options: HubOptions,
): Promise<void> {
  const { statusCode, headers, body } = await follow(url, from, dispatcher, options);
  const range = /^bytes (?:(\d+)-\d+|\*)\/(\d+)/.exec(String(headers["content-range"]));
  if (statusCode !== 200 && statusCode !== 206) {
    await body.dump();
    if (statusCode === 416 && Number(range?.[2]) === from) return;
    if (statusCode === 416) rmSync(partial, { force: true });
    const waitMs = askedWaitMs(statusCode, headers);
    if (statusCode === 429)
      throw new Transient("status 429 (rate limit)", waitMs, options.token ? "Wait" : "Wait or set HF_TOKEN");
    if (statusCode >= 500 || [408, 416].includes(statusCode)) throw new Transient(`status ${statusCode}`, waitMs);
    const cure = statusCode === 404 ? "Check HF_ENDPOINT" : "Set HF_TOKEN to a token that may read this dataset";
    throw new UserError(`${url.href}: status ${statusCode}. ${cure}.`, EXIT.incomplete);
  }
  // A server may ignore the range and send everything.
  let bytes = statusCode === 206 ? Number(range?.[1]) : 0;
  if (bytes !== 0 && bytes !== from) {
    await body.dump();
    rmSync(partial, { force: true });
    throw new Transient("it sent another range than was asked for");
  }
  const total = Number(range?.[2] ?? headers["content-length"]) || undefined;
  const out = createWriteStream(partial, { flags: bytes > 0 ? "a" : "w" });
  let dropped: unknown;
  // Ending the stream, rather than failing it, keeps the bytes that came before a drop.
  async function* counted() {
    try {
      for await (const chunk of body as AsyncIterable<Buffer>) {
        bytes += chunk.length;
        options.onProgress?.(bytes, total);
        yield chunk;
      }
    } catch (error) {
      dropped = error;
    }
  }
  await pipeline(counted, out);
  if (dropped) throw dropped;
  if (total !== undefined && bytes < total) throw new Transient("the transfer ended early");
}

async function follow(start: URL, from: number, dispatcher: Dispatcher, { token, signal }: HubOptions) {
  let url = start;
  for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
    const headers = {
      "accept-encoding": "identity",
      ...(from > 0 && { range: `bytes=${from}-` }),
      ...(token && url.origin === start.origin && { authorization: `Bearer ${token}` }),
    };
    const response = await request(url, {
      dispatcher,
      headers,
      signal,
      headersTimeout: STALL_MS,
      bodyTimeout: STALL_MS,
    });
    const { location } = response.headers;
    if (response.statusCode < 300 || response.statusCode > 308 || typeof location !== "string") return response;
    await response.body.dump();
    url = new URL(location, url);
  }
  throw new UserError(`${start.href}: over ${MOST_REDIRECTS} redirects. Check HF_ENDPOINT.`, EXIT.incomplete);
}
