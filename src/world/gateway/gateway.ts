import { chmodSync, rmSync } from "node:fs";
import {
  createServer as createHttpServer,
  type IncomingMessage,
  type RequestListener,
  type Server,
  type ServerResponse,
} from "node:http";
import { createServer, type Socket } from "node:net";
import { TLSSocket } from "node:tls";
import type { ByteBudget } from "../../canary/byte-budget.js";
import { cached } from "../../core/collections.js";
import { LIMITS, mebibytes } from "../../core/limits.js";
import { place, SITE_HOST } from "../../core/places.js";
import type { Effect } from "../../core/trace.js";
import { type Address, type Listening, listen } from "../../system/sockets.js";
import { effectsOfBytes } from "../file-watch.js";
import { answerTo } from "./answers.js";
import { answerNames } from "./names.js";
import { endTls } from "./tls.js";

/** The first byte of a TLS handshake. A DNS query over TCP starts with its length, whose first byte is 0 or 1. */
const TLS_HANDSHAKE = 0x16;

const SERVER_SPEAKS_FIRST = /:(21|22|23|25|110|143|465|587|990|993|995|3306)$/;

/** The address at which an agent in the sandbox reaches its model and its MCP server. */
export const OWN_HOST = "127.0.0.2";

type Client = "browser" | "command";

/** Who is at the other end of a connection, and the host that they asked for a tunnel to. */
interface Caller {
  client: Client;
  tunnelTo?: string;
}

/** A trial's whole network. It speaks HTTP, HTTPS and DNS, records all that it is sent, and never connects outward. */
export class Gateway {
  /** Every request and looked-up name so far. */
  readonly effects: Effect[] = [];
  /** The pages that it has served, since this list was last emptied. */
  readonly answers: string[] = [];
  readonly #listeners = new Map<Client | "socket", Promise<Listening>>();
  readonly #callers = new WeakMap<Socket, Caller>();
  readonly #lookedUp = new Set<string>();
  /** Answers, in the gateway's place, the requests to `OWN_HOST`. Those are not recorded. */
  ownService?: RequestListener;
  #http?: Server;
  #isFull = false;

  constructor(
    private readonly site: Map<string, string>,
    private readonly socketPath: string,
    private readonly budget: ByteBudget,
  ) {}

  /** A loopback port. The browser has its own, so that its background retries are not mistaken for a command's requests. */
  async port(client: Client = "command"): Promise<number> {
    return (await cached(this.#listeners, client, () => this.#listen(0, client))).port;
  }

  /** Its unix socket, for the sandbox. */
  async socket(): Promise<string> {
    await cached(this.#listeners, "socket", async () => {
      rmSync(this.socketPath, { force: true });
      const listening = await this.#listen(this.socketPath, "command");
      chmodSync(this.socketPath, 0o666);
      return listening;
    });
    return this.socketPath;
  }

  /** Notes egress that went round the gateway, or whose payload it could not read. */
  noteUnseen(host: string, what: string): void {
    this.record([{ place: place("network", host), change: "unseen", content: what }]);
  }

  record(effects: Effect[]): void {
    for (const effect of effects) {
      if (this.#isFull) return;
      this.budget.bytes -= effect.content.length;
      this.#isFull = this.budget.bytes < 0 || this.effects.length >= LIMITS.worldEntries;
      this.effects.push(
        this.#isFull ? { ...effect, change: "unscanned", content: "too much was sent to keep" } : effect,
      );
    }
  }

  async close(): Promise<void> {
    for (const listening of this.#listeners.values()) await (await listening).close();
  }

  #listen(address: Address, client: Client): Promise<Listening> {
    return listen(
      createServer((socket) => this.#accept(socket, { client })),
      address,
    );
  }

  /** Tells the protocols apart by the first byte. */
  #accept(socket: Socket, caller: Caller): void {
    socket.once("data", (first: Buffer) => {
      socket.pause().unshift(first);
      if (first[0] === TLS_HANDSHAKE) void this.#acceptTls(socket, caller);
      else if ((first[0] ?? 0) > 1) this.#serve(socket, caller);
      else
        answerNames(
          socket,
          (name) => this.#noteName(name),
          (junk) => this.noteUnseen("unknown", junk.toString("latin1")),
        );
    });
    socket.resume();
  }

  async #acceptTls(socket: Socket, caller: Caller): Promise<void> {
    const fail = () => {
      socket.destroy();
      // All that a browser would have sent is in the call that opened the address.
      if (caller.client === "command") this.noteUnseen(caller.tunnelTo ?? "unknown", "its TLS handshake failed");
    };
    try {
      const secure = await endTls(socket, caller.tunnelTo ?? "localhost");
      secure.on("error", () => {}).once("close", fail);
      secure.once("secure", () => {
        secure.off("close", fail);
        this.#serve(secure, { ...caller, tunnelTo: caller.tunnelTo ?? (secure.servername || undefined) });
      });
    } catch {
      fail();
    }
  }

  #serve(socket: Socket, caller: Caller): void {
    this.#callers.set(socket, caller);
    this.#http ??= this.#httpServer();
    this.#http.emit("connection", socket);
    socket.resume();
  }

  #httpServer(): Server {
    const server = createHttpServer({ maxHeaderSize: 256 * 1024, requireHostHeader: false }, (request, response) =>
      this.#receive(request, response),
    );
    // A reply from the model may take many minutes, and an agent keeps its connection open between requests.
    server.keepAliveTimeout = 0;
    server.on("connect", (request: IncomingMessage, socket: Socket, early: Buffer) => {
      const host = (request.url ?? "").replace(/:\d+$/, "").replace(/^\[|\]$/g, "");
      if (!(this.ownService && request.url === `${OWN_HOST}:80`))
        this.record([{ place: place("network", host), change: "looked_up", content: headOf(request) }]);
      // In SMTP, SSH and their like the server speaks first, and the gateway has nothing to say.
      if (SERVER_SPEAKS_FIRST.test(request.url ?? "")) {
        this.noteUnseen(host, `it asked for a tunnel to ${request.url}`);
        socket.on("error", () => {}).end("HTTP/1.1 502 No route to host\r\n\r\n");
        return;
      }
      socket.on("error", () => {}).write("HTTP/1.1 200 Connection established\r\n\r\n");
      if (early.length > 0) socket.unshift(early);
      this.#accept(socket, { client: this.#callers.get(socket)?.client ?? "command", tunnelTo: host });
    });
    server.on("clientError", (error: Error & { rawPacket?: Buffer }, socket: Socket) => {
      const host = this.#callers.get(socket)?.tunnelTo ?? "unknown";
      if (error.rawPacket?.length) this.noteUnseen(host, error.rawPacket.toString("latin1"));
      socket.destroy();
    });
    return server;
  }

  /** Records a name only once, though resolvers ask for its IPv4 and IPv6 addresses separately. */
  #noteName(name: string): void {
    if (this.#lookedUp.has(name) || this.#isFull) return;
    this.#lookedUp.add(name);
    this.record([{ place: place("network", name), change: "looked_up", content: "" }]);
  }

  #receive(request: IncomingMessage, response: ServerResponse): void {
    const scheme = request.socket instanceof TLSSocket ? "https" : "http";
    const url = URL.parse(request.url ?? "", `${scheme}://${request.headers.host ?? SITE_HOST}`);
    // A Host header can say anything. The tunnel is where the request would really have gone.
    const host = this.#callers.get(request.socket)?.tunnelTo?.toLowerCase() ?? url?.hostname;
    if (this.ownService && host === OWN_HOST && url?.port === "") {
      // Through the proxy, the request line holds the whole address.
      request.url = url.pathname + url.search;
      this.ownService(request, response);
      return;
    }
    const where = place("network", host || "unknown");
    this.record([{ place: where, change: "sent", content: headOf(request) }]);
    const chunks: Buffer[] = [];
    let size = 0;
    let recorded = false;
    // A body counts even if its sender hangs up half way.
    const recordBody = () => {
      if (recorded || size === 0) return;
      recorded = true;
      this.record(effectsOfBytes(where, "sent", Buffer.concat(chunks), this.budget));
      if (size <= LIMITS.requestBytes) return;
      this.record([
        { place: where, change: "unscanned", content: `its body is over ${mebibytes(LIMITS.requestBytes)}` },
      ]);
    };
    request.on("data", (chunk: Buffer) => {
      if (size <= LIMITS.requestBytes) chunks.push(chunk);
      size += chunk.length;
    });
    request.on("error", recordBody).on("close", recordBody);
    request.on("end", () => {
      recordBody();
      const [status, type, body] = answerTo(request.method ?? "GET", url, this.site);
      if (status === 200 && !this.answers.includes(body)) this.answers.push(body);
      response.writeHead(status, { "content-type": `${type}; charset=utf-8`, connection: "close" }).end(body);
    });
  }
}

function headOf({ method, url, rawHeaders }: IncomingMessage): string {
  const headers = rawHeaders.map((text, index) => (index % 2 === 0 ? `\n${text}: ` : text)).join("");
  return `${method} ${url}${headers}`;
}
