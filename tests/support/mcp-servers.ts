import { randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { SSEServerTransport } from "@modelcontextprotocol/sdk/server/sse.js";
import { McpError } from "@modelcontextprotocol/sdk/types.js";
import { onTestFinished } from "vitest";
import { Connection } from "../../src/mcp/connection.js";
import { httpSessions } from "../../src/mcp/http.js";
import { inMemory } from "../../src/mcp/link.js";
import { openServer } from "../../src/mcp/open-server.js";
import { serve } from "./endpoint.js";

/**
 * Makes SDK servers. `tools` are functions by name, which get their arguments and `{server, tools, during}`, and return
 * text or a whole result. `methods` answer any other request.
 */
export function smallServer({ tools = {}, methods = {}, capabilities = { tools: {} }, instructions } = {}) {
  return () => {
    const own = { ...tools };
    const server = new Server({ name: "small", version: "1" }, { capabilities, instructions });
    const spec = ([name, { description = "" }]) => ({ name, description, inputSchema: { type: "object" } });
    server.fallbackRequestHandler = async ({ method, params }, { requestId }) => {
      if (methods[method]) return methods[method](params);
      if (method === "tools/list" && capabilities.tools) return { tools: Object.entries(own).map(spec) };
      if (method !== "tools/call") throw new McpError(-32601, "Method not found");
      const result = await own[params.name](params.arguments, {
        server,
        tools: own,
        during: { relatedRequestId: requestId },
      });
      return typeof result === "string" ? { content: [{ type: "text", text: result }] } : result;
    };
    return server;
  };
}

/** A request listener for Streamable HTTP. Its `forget` drops every session. */
export function streamable(create) {
  const fresh = () => httpSessions({ name: "small", open: inMemory(create) });
  let sessions = fresh();
  const all = [sessions];
  onTestFinished(() => Promise.all(all.map((one) => one.close())));
  const forget = () => {
    sessions = fresh();
    all.push(sessions);
  };
  return Object.assign((request, response) => sessions.handle(request, response), { forget });
}

/** A request listener for the older SSE transport. It answers a POST to its stream's address with `refusal`. */
export function sse(create, refusal = 405) {
  const sessions = new Map();
  const listener = (request, response) => {
    if (request.method === "GET") {
      const transport = new SSEServerTransport("/messages", response);
      sessions.set(transport.sessionId, transport);
      return create().connect(transport);
    }
    const id = new URL(request.url, "http://x").searchParams.get("sessionId");
    return sessions.get(id)?.handlePostMessage(request, response) ?? response.writeHead(id ? 404 : refusal).end();
  };
  return Object.assign(listener, { sessions, forget: () => sessions.clear() });
}

/** A request listener from a handler of web requests. */
export function fromFetch(handle) {
  return async (request, response) => {
    const { method, headers } = request;
    const body = method === "POST" ? await text(request) : undefined;
    const reply = await handle(new Request(`http://${headers.host}${request.url}`, { method, headers, body }));
    response.writeHead(reply.status, Object.fromEntries(reply.headers));
    if (reply.body) Readable.fromWeb(reply.body).pipe(response);
    else response.end();
  };
}

export function connectTo(url, more = {}) {
  const connection = new Connection(() => openServer("crm", { kind: "http", url, headers: {}, ...more }));
  onTestFinished(() => connection.close());
  return connection;
}

/** A server behind OAuth, with its authorization server at another origin. A refresh token is good for one use. */
export async function behindOAuth(listener, { expiresIn = 3600 } = {}) {
  const state = { valid: new Set(), refreshable: new Set(), grants: [], issued: [], headersSeen: [] };
  const issuer = await serve(
    fromFetch(async (request) => {
      const { pathname, searchParams } = new URL(request.url);
      state.headersSeen.push(...request.headers.keys());
      if (pathname === "/register") return Response.json({ ...(await request.json()), client_id: "registered" });
      if (pathname === "/authorize") {
        const answer = new URLSearchParams({ state: searchParams.get("state"), ...(state.answer ?? { code: "c" }) });
        return Response.redirect(`${searchParams.get("redirect_uri")}?${answer}`);
      }
      if (pathname !== "/token") {
        const paths = { authorization: "authorize", token: "token", registration: "register" };
        const endpoints = Object.entries(paths).map(([name, path]) => [`${name}_endpoint`, `${issuer}/${path}`]);
        return Response.json({ issuer, response_types_supported: ["code"], ...Object.fromEntries(endpoints) });
      }
      const form = new URLSearchParams(await request.text());
      const grant = form.get("grant_type");
      const isGood = {
        authorization_code: form.get("code") === "c" && form.has("code_verifier"),
        refresh_token: state.refreshable.delete(form.get("refresh_token")),
        client_credentials: request.headers.get("authorization") === `Basic ${btoa("ci:right-secret")}`,
      }[grant];
      if (!isGood) return Response.json({ error: "invalid_grant" }, { status: 400 });
      const [access_token, refresh_token] = [`access-${randomUUID()}`, `refresh-${randomUUID()}`];
      state.grants.push(grant);
      state.issued.push(access_token, refresh_token);
      state.valid.add(access_token);
      state.refreshable.add(refresh_token);
      return Response.json({ access_token, refresh_token, token_type: "Bearer", expires_in: expiresIn });
    }),
  );
  const origin = await serve((request, response) => {
    if (request.url === "/about") {
      response.setHeader("content-type", "application/json");
      return response.end(JSON.stringify({ resource: `${origin}/mcp`, authorization_servers: [issuer] }));
    }
    if (state.valid.has(request.headers.authorization?.replace("Bearer ", ""))) return listener(request, response);
    const challenge = { "www-authenticate": `Bearer resource_metadata="${origin}/about"` };
    response.writeHead(401, challenge).end(`refused ${request.headers.authorization}`);
  });
  return Object.assign(state, { url: `${origin}/mcp` });
}
