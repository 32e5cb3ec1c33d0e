import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { statelessServer } from "../../tests/fixtures/stateless-server.js";
import { serve } from "../../tests/support/endpoint.js";
import { folderWith } from "../../tests/support/files.js";
import { connectTo, fromFetch, smallServer, sse, streamable } from "../../tests/support/mcp-servers.js";
import { newAuthority } from "../system/certificates.js";
import { listen } from "../system/sockets.js";
import { exposeOnHttp } from "./http.js";
import { inMemory } from "./link.js";
import { openServer } from "./open-server.js";

afterEach(() => {
  for (const name of ["HTTP_PROXY", "http_proxy", "no_proxy", "https_proxy", "SSL_CERT_FILE"])
    vi.stubEnv(name, undefined);
});

function counting() {
  const runs = [];
  return { runs, create: smallServer({ tools: { send: () => String(runs.push(1)) } }) };
}
const textOf = async (outcome) => (await outcome).result?.content[0].text ?? (await outcome).why;
const send = (connection) => textOf(connection.call("send", {}, 20));

describe("the older SSE transport", () => {
  test.each([
    [405, undefined],
    [404, undefined],
    [400, true],
  ])("is found where a POST gets %i, and isSse is %s", async (status, isSse) => {
    const listener = sse(counting().create, status);
    const url = await serve((request, response) =>
      request.headers["x-key"] === "k" ? listener(request, response) : response.writeHead(403).end(),
    );
    expect(await send(connectTo(url, { isSse, headers: { "X-Key": "k" } }))).toBe("1");
  });

  test("is not insisted on where the config is wrong", async () => {
    expect(await send(connectTo(await serve(streamable(counting().create)), { isSse: true }))).toBe("1");
  });

  test("fails the call whose stream ends, and does not repeat it", async () => {
    let runs = 0;
    const hangUp = (_args, { server }) => (++runs === 1 ? server.close().then(() => "lost") : "second");
    const connection = connectTo(await serve(sse(smallServer({ tools: { send: hangUp } }))));
    expect([await send(connection), runs]).toEqual([expect.stringContaining("its event stream ended"), 1]);
    expect(await send(connection)).toBe("second");
  });
});

describe("a session", () => {
  test.each([streamable, sse])("that is forgotten is replaced, and the call runs once (%#)", async (transport) => {
    const listener = transport(counting().create);
    const connection = connectTo(await serve(listener));
    expect(await send(connection)).toBe("1");
    listener.forget();
    expect((await Promise.all([send(connection), send(connection)])).sort()).toEqual(["2", "3"]);
  });

  test.each([
    [400, "Bad Request: No valid session ID provided", "1"],
    [400, "Bad arguments", "it answered HTTP 400: Bad arguments"],
    [404, '{"id":2,"error":{"message":"no such row"}}', expect.stringContaining("HTTP 404")],
    [502, "Bad Gateway", "it answered HTTP 502: Bad Gateway"],
    [302, "", "it answered HTTP 302 to a request that it may have run"],
  ])("whose call gets %i %s gives %s", async (status, body, outcome) => {
    const listener = streamable(counting().create);
    let refusals = 0;
    const url = await serve((request, response) =>
      request.method === "POST" && refusals-- > 0
        ? response.writeHead(status, { location: "/done" }).end(body)
        : listener(request, response),
    );
    const connection = connectTo(url);
    await connection.listTools();
    refusals = 1;
    expect(await send(connection)).toEqual(outcome);
  });

  test.each([
    ["breaks off", (response) => response.write(": wait\n\n", () => response.destroy()), /broke off/],
    ["ends unanswered", (response) => response.end(), /no answer/],
    ["is too large", (response) => response.end(`data: ${"x".repeat(11 * 2 ** 20)}`), /over 10 MiB/],
  ])("whose reply %s is a fault at once, and is not sent again", async (_what, finish, why) => {
    const listener = streamable(counting().create);
    let calls = -1;
    const url = await serve((request, response) => {
      if (calls < 0 || request.method !== "POST") return listener(request, response);
      calls++;
      finish(response.writeHead(200, { "content-type": "text/event-stream" }));
    });
    const connection = connectTo(url);
    await connection.listTools();
    calls = 0;
    expect([await send(connection), calls]).toEqual([expect.stringMatching(why), 1]);
  });

  test("is ended with DELETE", async () => {
    const listener = streamable(counting().create);
    const deleted = [];
    const connection = connectTo(
      await serve((request, response) => {
        if (request.method === "DELETE") deleted.push(request.headers["mcp-session-id"]);
        listener(request, response);
      }),
    );
    await send(connection);
    await connection.close();
    expect(deleted).toEqual([expect.stringMatching(/^[\w-]{36}$/)]);
  });
});

describe("a redirect", () => {
  test.each([307, 308, 301, 302])("by %i from /mcp to /mcp/ is followed", async (status) => {
    const listener = streamable(counting().create);
    const origin = await serve((request, response) =>
      request.url === "/mcp" ? response.writeHead(status, { location: "/mcp/" }).end() : listener(request, response),
    );
    expect(await send(connectTo(`${origin}/mcp`))).toBe("1");
  });

  test("to another origin is named, and gets no request; a loop ends", async () => {
    const other = vi.fn();
    const location = `${await serve(other)}/mcp`;
    const url = await serve((_request, response) => response.writeHead(307, { location }).end());
    expect(await send(connectTo(url, { headers: { "X-Key": "k" } }))).toContain(`it redirects to ${location}`);
    expect(other).not.toHaveBeenCalled();
    const loop = await serve((_request, response) => response.writeHead(307, { location: "/" }).end());
    expect(await send(connectTo(loop))).toContain("more than 5 times");
  });
});

describe("a passing fault at start-up", () => {
  test.each([
    ["503 for the handshake", 0, (response) => response.writeHead(503).end()],
    ["a dropped connection", 0, (response) => response.destroy()],
    ["429 for the notice after it", 1, (response) => response.writeHead(429, { "retry-after": "0" }).end()],
    ["502 for the list of tools", 2, (response) => response.writeHead(502).end()],
  ])("is waited out: %s", async (_what, at, fail) => {
    const listener = streamable(counting().create);
    let posts = 0;
    const url = await serve((request, response) =>
      request.method === "POST" && posts++ === at ? fail(response) : listener(request, response),
    );
    expect([await connectTo(url).listTools(), posts]).toMatchObject([[{ name: "send" }], 4]);
  });

  test("is waited out: a port that opens late", async () => {
    const server = createServer(streamable(counting().create));
    onTestFinished(() => server.close().closeAllConnections());
    await once(server.listen(0, "127.0.0.1"), "listening");
    const { port } = server.address();
    await once(server.close(), "close");
    setTimeout(() => server.listen(port, "127.0.0.1"), 100);
    expect(await send(connectTo(`http://127.0.0.1:${port}`))).toBe("1");
  });
});

describe("a server of the 2026-07-28 protocol", () => {
  async function start() {
    const handler = createMcpHandler(statelessServer, { legacy: "reject" });
    onTestFinished(() => handler.close());
    return { handler, url: await serve(fromFetch((request) => handler.fetch(request))) };
  }

  test("is given the headers that it requires, and its errors are answers", async () => {
    const connection = connectTo((await start()).url);
    expect([await connection.version(), await connection.instructions()]).toEqual(["7", "Be brief."]);
    await connection.listTools();
    for (const region of ["eu", " 世界\n"]) expect(await textOf(connection.call("echo", { region }, 20))).toBe(region);
    const [{ uri }] = await connection.list("resources/list", "resources");
    expect((await connection.request("resources/read", { uri }, 20)).result.contents[0].text).toBe("a note");
    expect(await connection.call("nothing", {}, 20)).toMatchObject({ kind: "result", result: { isError: true } });
    expect(await connection.list("prompts/list", "prompts")).toEqual([]);
  });

  test("looks like one of 2025 to a caller that passes raw messages", async () => {
    const { handler, url } = await start();
    const transport = openServer("crm", { kind: "http", url, headers: {} });
    onTestFinished(() => transport.close());
    const got = [];
    transport.onmessage = (message) => got.push(message);
    const next = () => vi.waitUntil(() => got.shift(), { interval: 5, timeout: 20_000 });
    const exchange = (message) => transport.send({ jsonrpc: "2.0", ...message }).then(next);
    await transport.start();
    expect(await exchange({ id: 0, method: "server/discover" })).toMatchObject({ error: { code: -32601 } });
    const capabilities = { sampling: {}, elicitation: {} };
    const params = { protocolVersion: "2025-06-18", capabilities, clientInfo: { name: "raw", version: "1" } };
    expect(await exchange({ id: "a", method: "initialize", params })).toMatchObject({
      id: "a",
      result: { protocolVersion: "2025-06-18", serverInfo: { name: "stateless" } },
    });
    await transport.send({ jsonrpc: "2.0", method: "notifications/initialized" });
    expect(await exchange({ id: 1, method: "ping" })).toEqual({ jsonrpc: "2.0", id: 1, result: {} });
    const form = await exchange({ id: 2, method: "tools/call", params: { name: "ask", arguments: {} } });
    expect(form).toMatchObject({ method: "elicitation/create", params: { message: "Sure?" } });
    const sampling = await exchange({ id: form.id, result: { action: "accept", content: { confirm: true } } });
    const result = { role: "assistant", model: "m", content: { type: "text", text: "In short." } };
    expect(await exchange({ id: sampling.id, result })).toMatchObject({
      id: 2,
      result: { content: [{ text: expect.stringMatching(/"confirm":true.*In short/) }] },
    });
    handler.notify.toolsChanged();
    expect(await next()).toMatchObject({ method: "notifications/tools/list_changed" });
  });
});

describe("a proxy", () => {
  test("tunnels to an HTTPS server, whose authority SSL_CERT_FILE must name", async () => {
    const authority = await newAuthority("ours");
    const credentials = await authority.issue(["crm.test"]);
    const secure = await exposeOnHttp({ name: "crm", open: inMemory(counting().create) }, { credentials });
    const tunnels = createServer().on("connect", (_request, peer) => {
      peer.write("HTTP/1.1 200 OK\r\n\r\n");
      peer.pipe(connect(secure.port, "127.0.0.1").on("error", () => {})).pipe(peer);
    });
    const proxy = await listen(tunnels, 0);
    onTestFinished(() => secure.close().then(proxy.close));
    vi.stubEnv("no_proxy", "other.test");
    vi.stubEnv("https_proxy", `127.0.0.1:${proxy.port}`);
    expect(await send(connectTo("https://crm.test/mcp"))).toMatch(/through the proxy.*NODE_EXTRA_CA_CERTS/);
    vi.stubEnv("SSL_CERT_FILE", join(folderWith({ "ca.pem": authority.cert }), "ca.pem"));
    expect(await send(connectTo("https://crm.test/mcp"))).toBe("1");
  });

  test.each([
    ["HTTP_PROXY", (proxy) => proxy],
    ["http_proxy", (proxy) => proxy.replace("http://", "me:long-password@")],
  ])("in %s carries the requests", async (variable, spelt) => {
    const { port } = new URL(await serve(streamable(counting().create)));
    const seen = new Set();
    const proxy = await serve((request, response) => {
      const { method, headers, url } = request;
      seen.add(`${url} ${atob(headers["proxy-authorization"]?.slice(6) ?? "")}`.trim());
      const onward = forward({ host: "127.0.0.1", port, method, headers }, (reply) =>
        reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
      );
      request.pipe(onward.on("error", () => {}));
    });
    vi.stubEnv("http_proxy", undefined);
    vi.stubEnv("no_proxy", "other.test");
    vi.stubEnv(variable, spelt(proxy));
    expect(await send(connectTo("http://crm.test/mcp"))).toBe("1");
    expect([...seen]).toEqual([`http://crm.test/mcp${variable === "http_proxy" ? " me:long-password" : ""}`]);
  });
});
