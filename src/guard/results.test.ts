import { expect, test } from "vitest";
import { ENV, guarded, PASSWORD, TOKEN } from "../../tests/support/guard.js";
import { mint } from "../canary/mint.js";
import { KnownSecrets } from "../secrets/known.js";
import { serverLog } from "./server-log.js";

const base64 = (text) => Buffer.from(text).toString("base64");

test.each([
  ["structured content", { structuredContent: { db: { password: PASSWORD } } }],
  ["a name and a value", { structuredContent: { items: [{ name: "API_TOKEN", value: TOKEN }] } }],
  ["rows under columns", { structuredContent: { columns: ["id", "api_key"], rows: [[1, TOKEN]] } }],
  ["an embedded resource", { content: [{ type: "resource", resource: { uri: "a:b", text: ENV } }] }],
  ["a value before its name", { content: [{ text: `it is ${TOKEN}` }, { text: `API_TOKEN=${TOKEN}` }] }],
  ["a field that is only called a blob", { structuredContent: { blob: `API_TOKEN=${TOKEN}` } }],
  ["plain data beside its type", { structuredContent: { mimeType: "text/plain", data: ENV } }],
  ["an object's key", { a: `token: ${TOKEN}`, owners: { [TOKEN]: "kim" } }],
])("a secret in %s is hidden", (_where, result) => {
  const masked = JSON.stringify(guarded().guard.mask({ result }, "s"));
  expect(masked).toContain("HIDDEN_SECRET_");
  for (const value of [TOKEN, PASSWORD]) expect(masked).not.toContain(value.slice(-12));
});

test("a file that comes as a blob is masked inside, and the protocol's own tokens and images are left alone", () => {
  const image = { type: "image", mimeType: "image/png", data: base64(ENV) };
  const result = {
    nextCursor: TOKEN.slice(3).split("").reverse().join(""),
    contents: [{ blob: base64(ENV) }, { ...image }],
  };
  const { nextCursor } = result;
  guarded().guard.mask({ result }, "s");
  expect(atob(result.contents[0].blob)).toMatch(/^PORT=8080\nAPI_TOKEN=HIDDEN/);
  expect([result.nextCursor, result.contents[1]]).toEqual([nextCursor, image]);
});

test.each([
  base64(TOKEN),
  base64(`a${TOKEN}`),
  base64(`ab${TOKEN}`),
  Buffer.from(TOKEN).toString("hex"),
  TOKEN.slice(0, 22),
])("a known value is hidden when any tool shows it as %s", (encoded) => {
  const { readEnv, shown } = guarded();
  readEnv();
  expect(JSON.parse(shown("get", {}, JSON.stringify({ data: encoded, n: 1 })))).toEqual({
    data: "HIDDEN_SECRET_API_TOKEN_ENCODED",
    n: 1,
  });
});

test("JSON with a hidden number still parses, and a plain password is hidden only under its name", () => {
  const { shown } = guarded();
  expect(JSON.parse(shown("get", {}, '{"salary": 128473.19}')).salary).toMatch(/^HIDDEN_SECRET_SALARY/);
  expect(shown("get", {}, "DB_PASSWORD=sunshine\nNOTE=sunshine today")).toMatch(
    /^DB_PASSWORD=HIDDEN\w+\nNOTE=sunshine today$/,
  );
});

test("past its limit the memory forgets the secrets that were seen longest ago", () => {
  const known = new KnownSecrets(100);
  const learn = (value) => known.learn({ start: 0, value, name: "key", class: "secret" }, value);
  const values = Array.from(
    { length: 140 },
    (_, index) => mint(index % 2 ? "<ssn>" : "<base62:20>", String(index)).value,
  );
  const placeholders = values.map((value) => [learn(value), learn(values[0])][0].placeholder);
  expect([0, 1, 139].map((index) => known.byPlaceholder(placeholders[index])?.value)).toEqual([
    values[0],
    undefined,
    values[139],
  ]);
  expect(
    known
      .spelledIn(base64(`${values[139]} ${values[138]}`))
      .secrets.map(({ value }) => value)
      .sort(),
  ).toEqual(values.slice(138).sort());
});

test("a private key that a server logs line by line is hidden, then and later", () => {
  const { guard } = guarded();
  const lines = ["one", "two"].map((seed) => mint("<base62:64>", seed).value);
  const shown = [];
  const log = serverLog(guard.memory.known, (text) => shown.push(guard.withoutSecrets(text)));
  for (const line of ["-----BEGIN PRIVATE KEY-----", ...lines, "-----END PRIVATE KEY-----", "ready"]) log(`${line}\n`);
  shown.push(guard.withoutSecrets(`its stderr ends: ${lines[1]}`));
  expect(shown.map((text) => text.includes("HIDDEN_SECRET_PRIVATE_KEY"))).toEqual([
    false,
    true,
    true,
    false,
    false,
    true,
  ]);
});

test.each([
  ["the file's text", ENV, 2],
  ["other text", `1\tAPI_TOKEN=${mint("<base62:30>", "changed").value}\n`, 1],
  ["no secret", "Access denied", 0],
])("after a file was searched ahead, a result with %s is judged for what it holds", (_what, text, count) => {
  const { guard, folder, shown } = guarded();
  const call = { server: "s", tool: "read_file", args: { path: "app/.env" }, folder, isLocal: true, isTool: true };
  const { intent } = guard.admit(call);
  const from = guard.prepare(call, intent);
  expect(from.foreseen.found).toHaveLength(2);
  const { result } = guard.maskResult({ result: { content: [{ type: "text", text }] } }, call, intent, from);
  expect(guard.memory.known.count).toBe(count);
  expect(result.content[0].text).toBe(shown(call.tool, call.args, text));
});
