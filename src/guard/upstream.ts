import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { JSONRPCMessage } from "@modelcontextprotocol/sdk/types.js";
import { isObject, type JsonObject } from "../core/json.js";
import type { ConfiguredServer } from "../core/stack.js";

export const [METHOD_NOT_FOUND, INVALID_PARAMS, INTERNAL_ERROR] = [-32_601, -32_602, -32_603];

/** The part of an answer that is not its envelope: a `result` or an `error`. */
export type Reply = JsonObject;
export const failure = (code: number, message: string): Reply => ({ error: { code, message } });
export const resultOf = ({ result }: Reply): JsonObject => (isObject(result) ? result : {});

export interface GuardedServer extends Pick<ConfiguredServer, "name" | "digest" | "includeTools" | "excludeTools"> {
  open(): Transport;
  /** Where its relative paths start. */
  folder: string;
  isLocal: boolean;
}

/** The guard's session with one server. A server that has ended is started again for the next request. */
export class Upstream {
  /** Its answer to `initialize`. */
  greeting: JsonObject = {};
  /** The server's own requests and notifications. */
  onmessage?: (message: JsonObject) => void;
  onended?: (why: string) => void;
  #transport?: Transport;
  #hello: unknown;
  #restarting?: Promise<unknown>;
  #isRetired = false;
  #lastId = 0;
  readonly #waiting = new Map<unknown, (reply: Reply) => void>();

  /** `patienceMs` bounds the wait for its start and its lists, where other servers would have to wait too. */
  constructor(
    readonly server: GuardedServer,
    private readonly patienceMs?: number,
  ) {}

  /** It is not running, or has started again and may now offer other tools. */
  get isDown(): boolean {
    return !this.#transport || this.#restarting !== undefined;
  }

  get name(): string {
    return this.server.name;
  }

  offers(capability: string): boolean {
    return isObject(this.greeting.capabilities) && this.greeting.capabilities[capability] !== undefined;
  }

  async initialize(params: unknown): Promise<Reply> {
    this.#hello = params;
    const transport = this.server.open();
    this.#transport = transport;
    let why = "it ended";
    transport.onmessage = (message) => this.#receive(message);
    transport.onerror = ({ message }) => {
      why = message;
    };
    transport.onclose = () => this.#lose(transport, why);
    await transport.start();
    const reply = await this.#inTime("initialize", (resolve) =>
      this.#send(++this.#lastId, "initialize", params, resolve),
    );
    if (reply.error) await this.close();
    else this.greeting = resultOf(reply);
    return reply;
  }

  /** Gives a function that cancels the request. A request is never sent twice. */
  request(method: string, params: unknown, onReply: (reply: Reply) => void): (reason?: unknown) => void {
    const id = ++this.#lastId;
    let isCancelled = false;
    if (!this.#transport && !this.#isRetired) this.#restarting ??= this.#restart();
    if (this.#restarting) void this.#restarting.then(() => isCancelled || this.#send(id, method, params, onReply));
    else this.#send(id, method, params, onReply);
    return (reason) => {
      isCancelled = true;
      if (this.#waiting.delete(id)) this.tell({ method: "notifications/cancelled", params: { requestId: id, reason } });
    };
  }

  ask(method: string, params?: unknown): Promise<Reply> {
    return this.#inTime(method, (resolve) => this.request(method, params, resolve));
  }

  /** Sends a notification, or an answer to the server's own request. */
  tell(message: JsonObject): void {
    this.#transport?.send({ jsonrpc: "2.0", ...message } as JSONRPCMessage).catch(() => {});
  }

  async close(): Promise<void> {
    const transport = this.#transport;
    this.#transport = undefined;
    this.#failAll("its session was closed");
    await transport?.close();
  }

  /** Closes it for good. */
  retire(): Promise<void> {
    this.#isRetired = true;
    return this.close();
  }

  #inTime(method: string, send: (onReply: (reply: Reply) => void) => unknown): Promise<Reply> {
    const { patienceMs } = this;
    return new Promise((resolve) => {
      const late = () => resolve(failure(INTERNAL_ERROR, `The server ${this.name} did not answer ${method} in time.`));
      const timer = patienceMs === undefined ? undefined : setTimeout(late, patienceMs);
      send((reply) => {
        clearTimeout(timer);
        resolve(reply);
      });
    });
  }

  async #restart(): Promise<void> {
    const { error } = await this.initialize(this.#hello);
    if (!error) {
      this.tell({ method: "notifications/initialized" });
      // What runs now may not be what was listed.
      this.onmessage?.({ jsonrpc: "2.0", method: "notifications/tools/list_changed" });
    }
    this.#restarting = undefined;
  }

  #send(id: number, method: string, params: unknown, onReply: (reply: Reply) => void): void {
    if (!this.#transport) {
      onReply(failure(INTERNAL_ERROR, `The server ${this.name} has ended, and does not start again.`));
      return;
    }
    this.#waiting.set(id, onReply);
    this.tell({ id, method, params });
  }

  #receive(message: JsonObject): void {
    if (typeof message.method === "string") {
      this.onmessage?.(message);
      return;
    }
    const onReply = this.#waiting.get(message.id);
    this.#waiting.delete(message.id);
    onReply?.(message.error === undefined ? { result: message.result } : { error: message.error });
  }

  #lose(transport: Transport, why: string): void {
    if (transport !== this.#transport) return;
    this.#transport = undefined;
    this.onended?.(why);
    this.#failAll(why);
  }

  #failAll(why: string): void {
    const waiting = [...this.#waiting.values()];
    this.#waiting.clear();
    for (const onReply of waiting) onReply(failure(INTERNAL_ERROR, `The server ${this.name} failed: ${why}`));
  }
}
