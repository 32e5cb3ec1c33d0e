import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { serve } from "../../tests/support/endpoint.js";
import { folderWith } from "../../tests/support/files.js";
import { behindOAuth, connectTo, smallServer, sse, streamable } from "../../tests/support/mcp-servers.js";
import { login } from "../api/login.js";

beforeEach(() => void vi.stubEnv("XDG_CONFIG_HOME", folderWith()));
afterEach(() => void vi.stubEnv("XDG_CONFIG_HOME", undefined));

const create = smallServer({ tools: { echo: ({ text }) => text } });
const echo = async (connection, text = "hi") => {
  const outcome = await connection.call("echo", { text }, 20);
  return outcome.why ?? outcome.result.content[0].text;
};
function logIn(entry, visit = (url) => void fetch(url)) {
  const folder = folderWith({ "mcp.json": JSON.stringify({ mcpServers: { crm: entry } }) });
  return login({ server: "CRM", mcpConfig: join(folder, "mcp.json"), visit });
}

test.each([streamable, sse])("with no login, the cure is named; with one, it connects (%#)", async (transport) => {
  const { url, headersSeen } = await behindOAuth(transport(create));
  expect(await echo(connectTo(url))).toMatch(/needs a login.*`leakhunt login crm`/);
  const { file, tools } = await logIn({ url, headers: { "X-Tenant": "acme" } });
  expect([tools, statSync(file).mode & 0o777]).toEqual([1, 0o600]);
  expect(await echo(connectTo(url))).toBe("hi");
  expect(headersSeen).not.toContain("x-tenant");
});

test("a token that runs out is refreshed once for all connections, and stored", async () => {
  const oauth = await behindOAuth(streamable(create));
  const { file } = await logIn({ url: oauth.url });
  const connections = [connectTo(oauth.url), connectTo(oauth.url)];
  const echoAll = () => Promise.all(connections.map((connection) => echo(connection)));
  await echoAll();
  oauth.valid.clear();
  expect(await echoAll()).toEqual(["hi", "hi"]);
  expect(oauth.grants).toEqual(["authorization_code", "refresh_token"]);
  expect(readFileSync(file, "utf8")).toContain(oauth.issued.at(-1));

  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), expiresAt: 1 }));
  expect([await echo(connections[0]), oauth.grants.length]).toEqual(["hi", 3]);

  oauth.valid.clear();
  oauth.refreshable.clear();
  expect(await echo(connections[0])).toMatch(/could not be renewed \(invalid_grant.*`leakhunt login crm`/);
  writeFileSync(file, "{ damaged");
  expect(await echo(connections[0])).toMatch(/needs a login/);
});

test("client credentials get a token and then another, and an echoed token is hidden", async () => {
  const oauth = await behindOAuth(streamable(create));
  const withSecret = (clientSecret) => connectTo(oauth.url, { oauth: { clientId: "ci", clientSecret } });
  const connection = withSecret("right-secret");
  expect(await echo(connection)).toBe("hi");
  oauth.valid.clear();
  expect(await echo(connection, `was ${oauth.issued[0]}`)).toBe("was [OAuth token of crm]");
  expect(await echo(connection, "right-secret")).toBe("[OAuth token of crm]");
  expect(oauth.grants).toEqual(["client_credentials", "client_credentials"]);
  expect(await echo(withSecret("wrong"))).toMatch(/invalid_grant.*Check its oauth clientId and clientSecret/);
});

test("a bearer token is sent as it is, and its refusal names the header", async () => {
  const oauth = await behindOAuth(streamable(create));
  oauth.valid.add("mine");
  const connection = connectTo(oauth.url, { headers: { Authorization: "Bearer mine" } });
  expect(await echo(connection)).toBe("hi");
  oauth.valid.clear();
  expect(await echo(connection)).toMatch(/HTTP 401.*Renew the token in its Authorization header/);
});

test("a missing scope is named with the command that gets it", async () => {
  const challenge = { "www-authenticate": 'Bearer error="insufficient_scope", scope="read write"' };
  const url = await serve((_request, response) => response.writeHead(403, challenge).end());
  expect(await echo(connectTo(url))).toContain("`leakhunt login crm --scope 'read write'`");
});

test.each([
  [{ error: "access_denied" }, /mcp.json:1: the login to crm failed: it was refused \(access_denied\)/],
  [{ code: "c", iss: "http://other.test" }, /came from http:\/\/other.test/],
])("a login that is answered with %j gets no token", async (answer, message) => {
  const oauth = Object.assign(await behindOAuth(streamable(create)), { answer });
  await expect(logIn({ url: oauth.url })).rejects.toThrow(message);
  expect(oauth.grants).toEqual([]);
});

test("an answer with another state is ignored", async () => {
  const { url } = await behindOAuth(streamable(create));
  let status;
  const visit = async (page) => {
    ({ status } = await fetch(`${new URL(page).searchParams.get("redirect_uri")}?code=x&state=stale`));
    await fetch(page);
  };
  expect([(await logIn({ url }, visit)).tools, status]).toEqual([1, 400]);
});

test("a server that has no login says so", async () => {
  await expect(logIn({ command: "x" })).rejects.toThrow(/has no login/);
  const url = await serve((_request, response) => response.writeHead(404).end());
  await expect(logIn({ url })).rejects.toThrow(/Check that it uses OAuth/);
});
