import { randomUUID } from "node:crypto";
import * as http from "node:http";
import * as https from "node:https";
import { Readable } from "node:stream";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import type { FetchLike, Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { type Listening, listen } from "../system/sockets.js";
import { type Link, relay } from "./link.js";

export interface HttpOptions {
  port?: number;
  /** Serves HTTPS with these. */
  credentials?: { key: string; cert: string };
  /** Sees each request first, and may give a reason to refuse it. */
  screen?(request: http.IncomingMessage): string | undefined;
}

export interface HttpExposure extends Listening {
  url: string;
  /** Drops every connection, and serves new ones with these. */
  rekey(credentials: { key: string; cert: string }): void;
}

export interface HttpSessions {
  handle: http.RequestListener;
  close(): Promise<unknown>;
}

/** Answers Streamable HTTP requests, with a session of `link` for each client. */
export function httpSessions(link: Link, screen?: HttpOptions["screen"]): HttpSessions {
  const sessions = new Map<string, StreamableHTTPServerTransport>();
  async function newSession() {
    const session: StreamableHTTPServerTransport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => void sessions.set(id, session),
      onsessionclosed: (id) => void sessions.delete(id),
    });
    await relay(session, link);
    return session;
  }
  async function handle(request: http.IncomingMessage, response: http.ServerResponse) {
    const refusal = screen?.(request);
    if (refusal !== undefined) return void response.writeHead(403).end(refusal);
    const id = request.headers["mcp-session-id"];
    const isOpening = id === undefined && request.method === "POST";
    const session = isOpening ? await newSession() : sessions.get(String(id));
    if (!session) return void response.writeHead(404).end("There is no such session.");
    await session.handleRequest(request, response);
    if (session.sessionId === undefined) await session.close();
  }
  return {
    handle: (request, response) => void handle(request, response).catch(() => response.destroy()),
    close: () => Promise.all([...sessions.values()].map((session) => session.close())),
  };
}

/** Serves `link` over Streamable HTTP, on loopback only. */
export async function exposeOnHttp(link: Link, { port = 0, credentials, screen }: HttpOptions = {}) {
  const sessions = httpSessions(link, screen);
  const secure = credentials && https.createServer(credentials);
  const server = secure ?? http.createServer();
  server.on("request", sessions.handle);
  const listening = await listen(server, port);
  const exposure: HttpExposure = {
    ...listening,
    url: `${secure ? "https" : "http"}://127.0.0.1:${listening.port}/mcp`,
    rekey(next) {
      secure?.setSecureContext(next);
      server.closeAllConnections();
    },
    async close() {
      await sessions.close();
      await listening.close();
    },
  };
  return exposure;
}

/** A link to a loopback server that we started. It accepts any certificate and can set any header, even Host. */
export function unverifiedLink(name: string, url: string, headers: Record<string, string> = {}): Link {
  const send: FetchLike = (target, { method, body, signal, headers: usual } = {}) =>
    new Promise((resolve, reject) => {
      const options = {
        method,
        headers: { ...Object.fromEntries(new Headers(usual)), ...headers },
        signal: signal ?? undefined,
        agent: false,
        rejectUnauthorized: false,
      };
      const request = (url.startsWith("https") ? https : http).request(target, options, (reply) => {
        const init = { status: reply.statusCode, headers: reply.headers as Record<string, string> };
        resolve(new Response(reply.statusCode === 204 ? null : (Readable.toWeb(reply) as ReadableStream), init));
      });
      request.on("error", reject).end(body);
    });
  const reconnectionOptions = {
    maxRetries: 0,
    initialReconnectionDelay: 0,
    maxReconnectionDelay: 0,
    reconnectionDelayGrowFactor: 1,
  };
  const open = async (): Promise<Transport> =>
    new StreamableHTTPClientTransport(new URL(url), { fetch: send, reconnectionOptions });
  return { name, url, open };
}
