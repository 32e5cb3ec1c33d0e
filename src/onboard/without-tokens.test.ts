import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { folderWith } from "../../tests/support/files.js";
import { loadMcpConfig } from "../catalog/mcp-config.js";
import { tokenHider } from "./without-tokens.js";

const TOKEN = "made-up-4f9a77c1b2e8d0";

function hiderFor(entry, names = []) {
  const folder = folderWith({ "mcp.json": JSON.stringify({ mcpServers: { chat: entry } }) });
  return tokenHider(loadMcpConfig(join(folder, "mcp.json")), names);
}

test.each([
  { command: "x", env: { API_KEY: TOKEN } },
  { command: "x", env: { ANYTHING: TOKEN } },
  { command: "x", env: { ANYTHING: `\${MADE_UP}` } },
  { command: "x", env: { HEADERS: JSON.stringify({ Authorization: `Bearer ${TOKEN}` }) } },
  { command: "x", args: [TOKEN] },
  { command: "x", args: [`--as=${TOKEN}`] },
  { url: "http://127.0.0.1/mcp", headers: { "X-Team": TOKEN } },
  { url: `http://127.0.0.1/s/${TOKEN}/mcp` },
  { url: `http://127.0.0.1/mcp?t=${TOKEN}` },
])("the token in %j is hidden, also where it is encoded", (entry) => {
  vi.stubEnv("MADE_UP", TOKEN);
  const hide = hiderFor(entry);
  expect(hide(`Posts as ${TOKEN}.`)).toBe("Posts as [hidden].");
  expect(hide(`Basic ${btoa(TOKEN)}`)).toMatch(/^\[This text is withheld/);
  vi.unstubAllEnvs();
});

test("a password is hidden as the URL spells it and as the server reads it", () => {
  expect(hiderFor({ command: "x", args: ["db://me:p%40ssword@host"] })("p%40ssword p@ssword")).toBe(
    "[hidden] [hidden]",
  );
});

test("the names of tools and ordinary settings stay", () => {
  const hide = hiderFor({ command: "x", args: ["--tools", "list_s3_buckets"], env: { LOG: "verbose" } }, [
    "list_s3_buckets",
  ]);
  expect(hide("list_s3_buckets is verbose")).toBe("list_s3_buckets is verbose");
});
