import { setTimeout as sleep } from "node:timers/promises";
import { SSEClientTransport, SseError } from "@modelcontextprotocol/sdk/client/sse.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { FetchLike } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { JSONRPCRequest, RequestId } from "@modelcontextprotocol/sdk/types.js";
import { messageOf } from "../core/errors.js";
import { LIMITS, mebibytes } from "../core/limits.js";
import type { HttpAddress } from "../core/stack.js";
import { Channel } from "./channel.js";
import { Authorizer } from "./oauth.js";
import { HTTP_RETRIES, ServerFault } from "./server-fault.js";
import { refusalIn, ServerFetch } from "./server-fetch.js";

const DELETE_MS = 2_000;
const ENDPOINT_MS = 10_000;
const TOO_LARGE = `it sent a message of over ${mebibytes(LIMITS.serverMessageBytes)}`;

/** The ways to open a channel to an HTTP server, the likelier first. */
export function httpChannels(name: string, address: HttpAddress): (() => Channel)[] {
  const { fetch } = new ServerFetch(address, new Authorizer(name, address));
  const url = new URL(address.url);
  const ways = [() => new StreamableChannel(url, fetch), () => new SseChannel(url, fetch)];
  return address.isSse ? ways.reverse() : ways;
}

class StreamableChannel extends Channel {
  declare readonly transport: StreamableHTTPClientTransport;
  readonly #cancels = new Map<RequestId, () => void>();

  constructor(
    url: URL,
    private readonly fetch: FetchLike,
  ) {
    super(new StreamableHTTPClientTransport(url, { fetch: (target, init) => this.#send(target, init) }));
  }

  /** Over HTTP, closing a request's stream is what cancels it. */
  override async cancel(requestId: RequestId): Promise<void> {
    this.#cancels.get(requestId)?.();
  }

  override async close(): Promise<void> {
    const deleting = this.transport.terminateSession().catch(() => {});
    await Promise.race([deleting, sleep(DELETE_MS, undefined, { ref: false })]);
    await super.close();
  }

  async #send(url: string | URL, init: RequestInit = {}): Promise<Response> {
    if (init.method !== "POST") return watched(await this.fetch(url, init), () => {});
    const message = JSON.parse(String(init.body));
    const request = "method" in message && "id" in message ? (message as JSONRPCRequest) : undefined;
    const headers = { ...Object.fromEntries(new Headers(init.headers)), ...(request && this.headersFor?.(request)) };
    const { signal: closed } = init;
    const stop = new AbortController();
    const cancel = () => stop.abort();
    const release = () => {
      closed?.removeEventListener("abort", cancel);
      if (request) this.#cancels.delete(request.id);
    };
    if (request) {
      closed?.addEventListener("abort", cancel);
      this.#cancels.set(request.id, cancel);
    }
    try {
      const reply = await this.fetch(url, { ...init, headers, signal: request ? stop.signal : closed });
      if (!reply.ok) throw await refusalIn(watched(reply, () => {}));
      if (!request) return reply;
      return watched(reply, ({ why, isResumable }) => {
        release();
        if (isResumable) return;
        const fault = new ServerFault(why, { retries: why === TOO_LARGE ? 0 : HTTP_RETRIES });
        // By then the SDK has read the last bytes, which may hold the answer.
        setImmediate(() => this.fail(request.id, fault));
      });
    } catch (error) {
      release();
      throw error;
    }
  }
}

/** The transport of 2024: answers come down one long stream, and the session ends with it. */
class SseChannel extends Channel {
  #refusal?: unknown;

  constructor(
    url: URL,
    private readonly fetch: FetchLike,
  ) {
    super(new SSEClientTransport(url, { fetch: (target, init) => this.#send(target, init) }));
  }

  override get hasSession(): boolean {
    return true;
  }

  override async start(): Promise<void> {
    const silence = sleep(ENDPOINT_MS, undefined, { ref: false }).then(() => {
      throw new ServerFault("its event stream named no endpoint", { status: 405 });
    });
    await Promise.race([super.start(), silence]).catch((error) => {
      // The SDK passes on only the text of a failed request.
      throw this.#refusal ?? (error instanceof SseError ? new ServerFault(error.message, { status: 405 }) : error);
    });
    this.transport.onerror = (error) => {
      if (!(error instanceof SseError)) return;
      this.lose(new ServerFault(`its event stream ended${error.event.message ? `: ${error.event.message}` : ""}`));
      // The stream would reconnect by itself, to a session that has had no handshake.
      setImmediate(() => void this.close());
    };
  }

  async #send(url: string | URL, init?: RequestInit): Promise<Response> {
    try {
      const reply = watched(await this.fetch(url, init), () => {});
      if (!reply.ok) throw await refusalIn(reply);
      return reply;
    } catch (error) {
      this.#refusal = error;
      throw error;
    }
  }
}

/** Holds each message of a reply to the size limit, and says how the reply ended. */
function watched(response: Response, onEnd: (end: { why: string; isResumable: boolean }) => void): Response {
  const reader = response.body?.getReader();
  if (!reader) return response;
  const isStream = /event-stream/i.test(response.headers.get("content-type") ?? "");
  let bytes = 0;
  let hasEventIds = false;
  const body = new ReadableStream({
    async pull(controller) {
      try {
        const { done, value } = await reader.read();
        if (done) {
          controller.close();
          return onEnd({ why: "its reply ended with no answer", isResumable: hasEventIds });
        }
        const text = isStream ? Buffer.from(value).toString("latin1") : "";
        hasEventIds ||= /^id:/m.test(text);
        bytes += value.length;
        if (bytes > LIMITS.serverMessageBytes) throw new ServerFault(TOO_LARGE);
        if (/\n\r?\n/.test(text)) bytes = 0;
        controller.enqueue(value);
      } catch (error) {
        const isOurs = error instanceof ServerFault;
        const why = isOurs ? error.message : `its reply broke off (${messageOf(error)})`;
        controller.error(new ServerFault(why));
        reader.cancel().catch(() => {});
        onEnd({ why, isResumable: hasEventIds && !isOurs });
      }
    },
    cancel: () => reader.cancel().finally(() => onEnd({ why: "it gave no answer", isResumable: false })),
  });
  return new Response(body, response);
}
