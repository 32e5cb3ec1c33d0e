import { randomUUID } from "node:crypto";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { ErrorCode, type JSONRPCMessage, type JSONRPCRequest } from "@modelcontextprotocol/sdk/types.js";
import { messageOf } from "../core/errors.js";
import { isObject, mapStrings, nestsDeeperThan, tryParseJson } from "../core/json.js";
import { LIMITS } from "../core/limits.js";
import type { ServerAddress } from "../core/stack.js";
import { FAULT_KEY } from "../core/trial.js";
import type { Channel, Reply, Session } from "./channel.js";
import { channelsTo, type Greeted, handshake, type ProcessOptions } from "./handshake.js";
import { hiddenToken, tokensOf } from "./logins.js";
import { networkSecrets } from "./network-settings.js";
import { factsOf, patiently, ServerFault, withCure } from "./server-fault.js";

const INITIALIZED = { jsonrpc: "2.0", method: "notifications/initialized" } as const;
const HARMLESS_TO_REPEAT = /^(ping|notifications\/initialized|.*\/list)$/;
/** The spec asks for 404, but servers that follow the SDKs' examples answer 400. */
const NO_SUCH_SESSION = /(no valid|invalid|unknown|expired) session|session.{0,40}(not found|expired)|not initialized/i;

export interface OpenOptions extends ProcessOptions {
  /** Called when a session that the server forgot has been replaced. What the old one held is gone. */
  onNewSession?(): void;
}

/**
 * A transport to one of the user's servers. It speaks the 2025 protocol to its caller, whatever transport and protocol
 * the server speaks, and sees to proxies, redirects, logins and sessions. `name` is for messages.
 *
 * Nothing is opened until the caller sends `initialize`. `send` does not wait for an answer, and every request gets one:
 * a fault comes back as an error whose `data` has FAULT_KEY. It closes by itself only when a stdio server ends.
 */
export function openServer(name: string, address: ServerAddress, options: OpenOptions = {}): Transport {
  return new ServerTransport(name, address, options);
}

class ServerTransport implements Transport {
  onclose?: Transport["onclose"];
  onerror?: Transport["onerror"];
  onmessage?: Transport["onmessage"];
  readonly #closing = new AbortController();
  readonly #networkSecrets = networkSecrets();
  #ways?: (() => Channel)[];
  #hello?: JSONRPCRequest;
  #greeted?: Promise<Greeted>;
  /** The channel or session that is open now, which may still be in its handshake. */
  #open?: Session;
  /** Those of forgotten sessions that still had requests under way. */
  readonly #retired = new Set<Channel>();

  constructor(
    private readonly name: string,
    private readonly address: ServerAddress,
    private readonly options: OpenOptions,
  ) {}

  async start(): Promise<void> {}

  async send(message: JSONRPCMessage): Promise<void> {
    if ("method" in message && "id" in message) {
      void this.#answer(message)
        .catch((error) => this.#faultReply(error))
        .then(({ result, error }) => {
          const reply = { jsonrpc: "2.0", id: message.id, ...(error ? { error } : { result }) };
          this.#toCaller(reply as JSONRPCMessage);
        });
      return;
    }
    const telling = () => this.#repeatIfHarmless(message, async () => (await this.#greeted)?.session.tell(message));
    await telling().catch((error) => {
      // The next request opens a new session.
      if (!isForgotten(error)) throw new ServerFault(this.#hide(messageOf(error)), { cure: factsOf(error).cure });
    });
  }

  async close(): Promise<void> {
    if (this.#closing.signal.aborted) return;
    this.#closing.abort();
    await Promise.all([this.#open, ...this.#retired].map((session) => session?.close()));
    this.onclose?.();
  }

  async #answer(request: JSONRPCRequest): Promise<Reply> {
    if (request.method === "initialize") {
      if (this.#open) await this.#open.close();
      this.#hello = request;
      this.#greeted = this.#connect(request);
      const { instructions, ...result } = (await this.#greeted).result;
      return { result: { ...result, ...(typeof instructions === "string" && { instructions }) } };
    }
    if (request.method === "ping" && !this.#hello) return { result: {} };
    // A client of the 2026 protocol takes this as its cue to send `initialize`.
    if (!this.#hello) return { error: { code: ErrorCode.MethodNotFound, message: "Send initialize first." } };
    return this.#repeatIfHarmless(request, () => this.#ask(request));
  }

  async #ask(request: JSONRPCRequest): Promise<Reply> {
    const greeted = this.#greeted ?? this.#renew();
    const { session, channel } = await greeted;
    try {
      return await session.ask(request);
    } catch (error) {
      // A server runs nothing for a session that it does not know, so even a tool call can be sent again.
      if (!channel.hasSession || !isForgotten(error, request)) throw error;
      if (!this.#retired.has(channel)) this.#retire(channel);
      const renewed = this.#greeted === greeted ? this.#renew() : (this.#greeted ?? this.#renew());
      return (await renewed).session.ask(request);
    }
  }

  #retire(channel: Channel): void {
    this.#retired.add(channel);
    channel.transport.onclose = () => this.#retired.delete(channel);
    channel.retire();
  }

  #repeatIfHarmless<Result>(message: JSONRPCMessage, work: () => Promise<Result>): Promise<Result> {
    const isHarmless = this.address.kind === "http" && "method" in message && HARMLESS_TO_REPEAT.test(message.method);
    return isHarmless ? patiently(work, this.#closing.signal) : work();
  }

  async #connect(hello: JSONRPCRequest): Promise<Greeted> {
    this.#ways ??= await channelsTo(this.name, this.address, this.options);
    const { signal } = this.#closing;
    const ways = this.#ways.map((open) => () => {
      signal.throwIfAborted();
      const channel = open();
      this.#open = channel;
      return channel;
    });
    const greeted = await patiently(() => handshake(ways, hello, (message) => this.#toCaller(message)), signal);
    this.#open = greeted.session;
    greeted.channel.onlost = (why) => {
      if (this.address.kind === "http") this.#greeted = undefined;
      else {
        this.onerror?.(new Error(this.#hide(why.message)));
        void this.close();
      }
    };
    return greeted;
  }

  #renew(): Promise<Greeted> {
    const renewing = this.#connect({ ...(this.#hello as JSONRPCRequest), id: randomUUID() }).then(async (greeted) => {
      await greeted.session.tell(INITIALIZED);
      this.options.onNewSession?.();
      this.#toCaller({ jsonrpc: "2.0", method: "notifications/tools/list_changed" });
      return greeted;
    });
    this.#greeted = renewing;
    renewing.catch(() => {
      this.#greeted = undefined;
    });
    return renewing;
  }

  #faultReply(error: unknown): Reply {
    const data = { [FAULT_KEY]: messageOf(error), cure: factsOf(error).cure };
    return { error: { code: ErrorCode.InternalError, message: withCure(error), data } };
  }

  #toCaller(message: JSONRPCMessage): void {
    if (this.#closing.signal.aborted) return;
    if (this.#networkSecrets.length + tokensOf(this.address).length === 0) return void this.onmessage?.(message);
    const hide = (text: string) => this.#hide(text);
    if (!nestsDeeperThan(message, 2 * LIMITS.jsonDepth)) this.onmessage?.(mapStrings(message, hide, hide));
    else if (!("method" in message))
      this.#toCaller({
        jsonrpc: "2.0",
        id: message.id,
        ...this.#faultReply("its answer nests too deep"),
      } as JSONRPCMessage);
  }

  #secrets(): [secret: string, standIn: string][] {
    return [
      ...tokensOf(this.address).flatMap((token) =>
        [token, encodeURIComponent(token)].map((spelt): [string, string] => [spelt, hiddenToken(this.name)]),
      ),
      ...this.#networkSecrets.map((secret): [string, string] => [secret, "[hidden]"]),
    ].sort(([a], [b]) => b.length - a.length);
  }

  #hide(text: string): string {
    return this.#secrets().reduce((rest, [secret, standIn]) => rest.replaceAll(secret, standIn), text);
  }
}

/** An error that bears the request's own id shows that the server read the request, so it may have run it. */
function isForgotten(error: unknown, request?: JSONRPCRequest): boolean {
  const { status, body = "" } = factsOf(error);
  const reply = tryParseJson(body);
  const wasRead = request !== undefined && isObject(reply) && reply.id === request.id;
  return NO_SUCH_SESSION.test(body) ? status === 404 || (status === 400 && !wasRead) : status === 404 && !wasRead;
}
