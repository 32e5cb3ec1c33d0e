import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { JSONRPCMessage, JSONRPCRequest, RequestId } from "@modelcontextprotocol/sdk/types.js";
import type { JsonObject } from "../core/json.js";
import { ServerFault } from "./server-fault.js";

export interface Reply {
  result?: JsonObject;
  error?: { code: number; message: string; data?: unknown };
}

/** One session with a server, in the 2025 protocol. */
export interface Session {
  /** It rejects on a fault. An error that the server answers with is a reply. */
  ask(request: JSONRPCRequest): Promise<Reply>;
  /** Sends a notification, or an answer to the server's own request. */
  tell(message: JSONRPCMessage): Promise<void>;
  close(): Promise<void>;
}

/** A transport on which each request is paired with its reply. */
export class Channel implements Session {
  /** The server's own requests and notifications. */
  onmessage?: (message: JSONRPCMessage) => void;
  /** Called if it ends though we did not close it. */
  onlost?: (why: ServerFault) => void;
  /** More HTTP headers for a request. */
  headersFor?: (request: JSONRPCRequest) => Record<string, string>;
  readonly #waiting = new Map<RequestId, { resolve(reply: Reply): void; reject(error: unknown): void }>();
  #ended?: ServerFault;
  #isRetired = false;

  constructor(readonly transport: Transport) {
    transport.onmessage = (message) => {
      if ("method" in message) this.onmessage?.(message);
      else if (message.id !== undefined) this.#waiting.get(message.id)?.resolve(message);
    };
  }

  /** Whether the server keeps state for this channel, which it may forget. */
  get hasSession(): boolean {
    return this.transport.sessionId !== undefined;
  }

  start(): Promise<void> {
    return this.transport.start();
  }

  ask(request: JSONRPCRequest): Promise<Reply> {
    if (this.#ended) return Promise.reject(this.#ended);
    return new Promise<Reply>((resolve, reject) => {
      this.#waiting.set(request.id, { resolve, reject });
      this.transport.send(request).catch(reject);
    }).finally(() => {
      this.#waiting.delete(request.id);
      if (this.#isRetired) this.retire();
    });
  }

  tell(message: JSONRPCMessage): Promise<void> {
    return this.transport.send(message);
  }

  /** Tells a server of the 2026 protocol that a request's answer is no longer wanted. */
  cancel(requestId: RequestId): Promise<void> {
    return this.tell({ jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId } });
  }

  async close(): Promise<void> {
    this.#end(new ServerFault("the connection was closed"));
    await this.transport.close();
  }

  /** Closes it once the requests that are under way have their answers. */
  retire(): void {
    this.#isRetired = true;
    this.onlost = undefined;
    if (this.#waiting.size === 0 && !this.#ended) void this.close();
  }

  /** Gives up on a request, unless it has been answered. */
  fail(id: RequestId, why: ServerFault): void {
    this.#waiting.get(id)?.reject(why);
  }

  lose(why: ServerFault): void {
    if (this.#ended) return;
    this.#end(why);
    this.onlost?.(why);
  }

  #end(why: ServerFault): void {
    this.#ended ??= why;
    for (const { reject } of this.#waiting.values()) reject(why);
  }
}
