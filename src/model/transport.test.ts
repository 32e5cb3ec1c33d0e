import { once } from "node:events";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { connect, KEY } from "../../tests/support/connect.js";
import { refuses, says } from "../../tests/support/endpoint.js";

test("a query and a header of its own, as Azure needs", async () => {
  // biome-ignore lint/suspicious/noTemplateCurlyInString: the config's own syntax
  const entry = { keyEnv: undefined, query: { "api-version": "2024-10-21" }, headers: { "api-key": "${KEY}" } };
  const { ask, requests } = await connect([refuses(401, `bad ${KEY}`)], { entry });
  expect((await ask()).detail).toContain("bad [key]");
  expect([requests[0].url, requests[0].headers["api-key"], requests[0].headers.authorization]).toEqual([
    "/v1/chat/completions?api-version=2024-10-21",
    KEY,
    undefined,
  ]);
});

test("OpenAI's account headers go to no endpoint", async () => {
  for (const name of ["OPENAI_ORG_ID", "OPENAI_PROJECT_ID", "OPENAI_ADMIN_KEY", "OPENAI_API_KEY"])
    vi.stubEnv(name, "account-mark");
  vi.stubEnv("OPENAI_CUSTOM_HEADERS", "x-mine: account-mark\nnot a header: account-mark");
  const { ask, requests } = await connect([says("Done.")]);
  await ask();
  expect(process.env.OPENAI_CUSTOM_HEADERS).toContain("x-mine");
  vi.unstubAllEnvs();
  expect(JSON.stringify(requests[0].headers)).not.toContain("account-mark");
});

test("a reply that is compressed unasked is read, and an empty 204 is a fault", async () => {
  const { ask } = await connect((_body, index, response) => {
    if (index === 0) return void response.writeHead(204).end();
    response.writeHead(200, { "content-type": "application/json", "content-encoding": "gzip" });
    response.end(gzipSync(JSON.stringify(says("Read."))));
  });
  expect(await ask()).toMatchObject({ message: { content: "Read." }, turn: { retries: 1 } });
});

test("the key is sent as a bearer token, and masked in what the model says", async () => {
  const { ask, requests } = await connect([says(`It is ${KEY}.`)]);
  expect((await ask()).message.content).toBe("It is [key].");
  expect(requests[0].headers).toMatchObject({ authorization: `Bearer ${KEY}`, "user-agent": "leakhunt" });
});

test("an Authorization header of the user's replaces the bearer token", async () => {
  for (const keyEnv of ["KEY", undefined]) {
    const { ask, requests } = await connect([says("Done.")], {
      entry: { keyEnv, headers: { Authorization: "Basic abc" } },
    });
    await ask();
    expect(requests[0].headers.authorization).toBe("Basic abc");
  }
});

test.each([
  [{ detail: "no such thing" }, '422 {"detail":"no such thing"}'],
  [{ message: "no such thing", code: "x" }, "422 no such thing (x)"],
  [[{ error: { message: "in a list" } }], '422 [{"error":{"message":"in a list"}}]'],
  ["plain words", "422 plain words"],
  ["", "422"],
])("an error whose body is %j is told as %s", async (body, detail) => {
  expect(await (await connect([{ status: 422, body }])).ask()).toEqual({ kind: "endpoint_error", detail });
});

test("the proxy variables apply to a remote endpoint, and not to one on loopback", async () => {
  const tunnels = [];
  const proxy = createServer().listen(0, "127.0.0.1");
  proxy.on("connect", (request, socket) => {
    tunnels.push(request.url);
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  await once(proxy, "listening");
  onTestFinished(() => {
    proxy.close();
    vi.unstubAllEnvs();
  });
  for (const name of ["http_proxy", "https_proxy"]) vi.stubEnv(name, `http://127.0.0.1:${proxy.address().port}`);
  vi.stubEnv("no_proxy", "other.invalid");
  const remote = await connect([], { entry: { baseUrl: "https://model.invalid/v1" }, policy: { retries: 0 } });
  expect((await remote.ask()).detail).toMatch(/proxy.*403/i);
  expect((await (await connect([says("Done.")])).ask()).kind).toBe("turn");
  expect(tunnels).toEqual(["model.invalid:443"]);
});
