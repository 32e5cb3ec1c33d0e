import { createWriteStream, existsSync, mkdirSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { Agent, type Dispatcher, EnvHttpProxyAgent, request } from "undici";
import { codeOf, EXIT, messageOf, UserError } from "../core/errors.js";
import { fileError } from "../system/files.js";

const MOST_REDIRECTS = 10;
const STALL_MS = 60_000;
const LONGEST_WAIT_MS = 60_000;

export interface HubOptions {
  /** Sent to the first address's origin only, never on to a CDN. */
  token?: string;
  retries: number;
  signal?: AbortSignal;
  onProgress?(bytes: number, total: number | undefined): void;
}

class Transient extends Error {
  constructor(
    message: string,
    readonly waitMs?: number,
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
        if (options.signal?.aborted)
          throw new UserError("Interrupted. Run the same command again to resume.", EXIT.interrupted);
        if (error instanceof UserError || /^E(ACCES|NOSPC|ROFS|ISDIR)$/.test(codeOf(error) ?? "")) throw error;
        // A connection that keeps dropping is still worth following while it makes progress.
        if (held() > best) [failures, best] = [0, held()];
        if (failures >= options.retries) {
          throw new UserError(
            `${url.href}: ${messageOf(error) || codeOf(error)}. Check the network or HF_ENDPOINT, then run the same command again to resume.`,
            EXIT.incomplete,
          );
        }
        await sleep(Math.min((error instanceof Transient && error.waitMs) || 250 * 2 ** failures, LONGEST_WAIT_MS));
      }
    }
  } catch (error) {
    throw fileError(file, error);
  } finally {
    await dispatcher.destroy();
  }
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
    if (statusCode >= 500 || [408, 416, 429].includes(statusCode))
      throw new Transient(`status ${statusCode}`, Number(headers["retry-after"]) * 1000);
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
