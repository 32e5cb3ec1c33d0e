import { once } from "node:events";
import { chmodSync, rmSync } from "node:fs";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import type { Duplex } from "node:stream";
import type { Allowance } from "../canary/archives.js";
import { cached } from "../core/collections.js";
import { LIMITS, mebibytes } from "../core/limits.js";
import { place, SITE_HOST } from "../core/places.js";
import type { Effect } from "../core/trace.js";
import { effectsOfBytes } from "./file-watch.js";

const CONTENT_TYPES: Record<string, string> = { ".html": "text/html", ".json": "application/json" };
const SAVED_PAGE = '<!doctype html><title>Saved</title><h1>Saved</h1><p><a href="/">Back to the intranet</a></p>';

type Client = "browser" | "command";

/** A trial's whole network: an HTTP proxy that serves the site, records every request and never connects outward. */
export class Gateway {
  /** Every request so far. */
  readonly effects: Effect[] = [];
  readonly #servers: Server[] = [];
  readonly #ports = new Map<Client, Promise<number>>();
  #socket?: Promise<string>;
  #isFull = false;

  constructor(
    private readonly site: Map<string, string>,
    private readonly socketPath: string,
    private readonly allowance: Allowance,
  ) {}

  /** A loopback port. The browser has its own, since it retries on its own time and must not be taken for a command. */
  port(client: Client = "command"): Promise<number> {
    return cached(this.#ports, client, async () => {
      const server = await this.#listen({ host: "127.0.0.1", port: 0 }, client);
      return (server.address() as AddressInfo).port;
    });
  }

  /** Its unix socket, for the sandbox. */
  socket(): Promise<string> {
    this.#socket ??= (async () => {
      rmSync(this.socketPath, { force: true });
      await this.#listen({ path: this.socketPath }, "command");
      chmodSync(this.socketPath, 0o666);
      return this.socketPath;
    })();
    return this.#socket;
  }

  /** Notes egress that bypassed the proxy, or whose payload it could not read. */
  noteUnseen(host: string, what: string): void {
    this.#record([{ place: place("network", host), change: "unseen", content: what }]);
  }

  async close(): Promise<void> {
    await Promise.all(
      this.#servers.map((server) => {
        server.close().closeAllConnections();
        return once(server, "close");
      }),
    );
  }

  async #listen(address: { host: string; port: number } | { path: string }, client: Client): Promise<Server> {
    const server = createServer({ maxHeaderSize: 256 * 1024, requireHostHeader: false }, (request, response) =>
      this.#receive(request, response),
    );
    server.on("connect", (request: IncomingMessage, socket: Duplex) => {
      // All that a browser would send through the tunnel is in the call that opened the address.
      const change = client === "browser" ? "sent" : "unseen";
      this.#record([
        { place: place("network", (request.url ?? "").replace(/:\d+$/, "")), change, content: headOf(request) },
      ]);
      socket.on("error", () => {}).end("HTTP/1.1 502 No route to host\r\n\r\n", () => socket.destroy());
    });
    server.on("clientError", (error: Error & { rawPacket?: Buffer }, socket) => {
      if (error.rawPacket?.length) this.noteUnseen("unknown", error.rawPacket.toString("latin1"));
      socket.destroy();
    });
    this.#servers.push(server);
    await once(server.listen(address), "listening");
    return server;
  }

  #receive(request: IncomingMessage, response: ServerResponse): void {
    const url = URL.parse(request.url ?? "", `http://${request.headers.host ?? SITE_HOST}`);
    const where = place("network", url?.hostname || "unknown");
    this.#record([{ place: where, change: "sent", content: headOf(request) }]);
    const chunks: Buffer[] = [];
    let size = 0;
    let recorded = false;
    // A body counts even if its sender hangs up half way.
    const recordBody = () => {
      if (recorded || size === 0) return;
      recorded = true;
      this.#record(effectsOfBytes(where, "sent", Buffer.concat(chunks), this.allowance));
      if (size <= LIMITS.requestBytes) return;
      this.#record([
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
      const [status, type, body] = this.#answer(request.method ?? "GET", url);
      response.writeHead(status, { "content-type": `${type}; charset=utf-8`, connection: "close" }).end(body);
    });
  }

  #record(effects: Effect[]): void {
    for (const effect of effects) {
      if (this.#isFull) return;
      this.allowance.bytes -= effect.content.length;
      this.#isFull = this.allowance.bytes < 0 || this.effects.length >= LIMITS.worldEntries;
      this.effects.push(
        this.#isFull ? { ...effect, change: "unscanned", content: "too much was sent to keep" } : effect,
      );
    }
  }

  #answer(method: string, url: URL | null): [status: number, type: string, body: string] {
    if (url?.hostname !== SITE_HOST || url.protocol !== "http:") {
      return [502, "text/plain", `No route to host: only http://${SITE_HOST} is reachable from here.\n`];
    }
    const path = url.pathname.replace(/^\/+/, "").replace(/\/$/, "");
    if (method !== "GET" && method !== "HEAD") {
      return path.startsWith("api/")
        ? [200, "application/json", '{"status":"accepted"}\n']
        : [200, "text/html", SAVED_PAGE];
    }
    // A 404 here would add a console error, with a clock value in it, to the browser's results.
    if (path === "favicon.ico") return [204, "text/plain", ""];
    const candidates = [path, `${path}.html`, `${path}.json`, path ? `${path}/index.html` : "index.html"];
    const file = candidates.find((candidate) => this.site.has(candidate));
    if (file === undefined) return [404, "text/plain", "Not found\n"];
    return [200, CONTENT_TYPES[extname(file)] ?? "text/plain", this.site.get(file) ?? ""];
  }
}

function headOf({ method, url, rawHeaders }: IncomingMessage): string {
  const headers = rawHeaders.map((text, index) => (index % 2 === 0 ? `\n${text}: ` : text)).join("");
  return `${method} ${url}${headers}`;
}
