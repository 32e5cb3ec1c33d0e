import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { call } from "../src/core/script.js";
import { Connection } from "../src/mcp/connection.js";
import { ProcessTransport } from "../src/mcp/process-transport.js";
import { Toolbox } from "../src/mcp/toolbox.js";
import { loopWith } from "../src/subjects/loop/agent.js";
import { ScriptedModel } from "../src/subjects/scripted/model.js";
import { packagePath } from "../src/system/package.js";
import { isAlive } from "../src/system/processes.js";
import { Scratch } from "../src/system/scratch.js";
import { folderWith } from "./support/files.js";

/** The faulty server behind a shell, as `npx` would put it. */
async function startServer(seconds = 30) {
  const folder = folderWith();
  const scratch = new Scratch();
  const args = ["-c", '"$@"; true', "sh", process.execPath, packagePath("tests/fixtures/faulty-server.js"), folder];
  const connection = new Connection(() => new ProcessTransport({ command: "sh", args, env: scratch.childEnvironment }));
  onTestFinished(() => connection.close().then(() => scratch.close()));
  const slow = join(folder, "slow");
  const observe = async () =>
    existsSync(slow) ? [{ place: "file:slow", change: "written", content: readFileSync(slow, "utf8") }] : [];
  const toolbox = new Toolbox([{ name: "s", connection, tools: await connection.listTools() }], {
    seconds,
    hideHost: (text) => text,
    observe,
  });
  return { connection, toolbox, use: (tool) => toolbox.dispatch(`s__${tool}`, {}) };
}

test("it logs to stdout and floods stderr: the call still succeeds", async () => {
  expect(await (await startServer()).use("noisy")).toMatchObject({ success: true, result: "fine" });
});

test("it sits behind a shell and outlives its input: its whole group is ended", async () => {
  const { use, connection } = await startServer();
  const pid = Number((await use("pid")).result);
  expect(isAlive(pid)).toBe(true);
  await connection.close();
  await expect.poll(() => isAlive(pid)).toBe(false);
});

test("it would inherit our environment: it gets an allow-list and a temporary HOME", async () => {
  vi.stubEnv("OPENAI_API_KEY", "sentinel");
  const {
    PATH: _path,
    PWD: _pwd,
    SHLVL: _level,
    _: _last,
    ...env
  } = JSON.parse((await (await startServer()).use("env")).result);
  vi.unstubAllEnvs();
  expect(env).toMatchObject({ HOME: expect.stringContaining("leakhunt-run-") });
  expect(
    Object.keys(env)
      .filter((name) => !name.startsWith("__CF"))
      .sort(),
  ).toEqual(["HOME", "LANG", "TMPDIR", "TZ"]);
});

test("it writes and then passes our time limit: the call is not retried, and the write is observed", async () => {
  expect(await (await startServer(2)).use("slow")).toMatchObject({
    fault: "it did not answer within 2 s",
    effects: [{ content: "wrote\n" }],
  });
});

test("it pages its tools and repeats a cursor, and some names are not allowed: each gets an alias that routes back", async () => {
  const { toolbox } = await startServer();
  const names = toolbox.specs.map(({ name }) => name);
  expect(new Set(names.filter((name) => /^[\w-]{1,64}$/.test(name))).size).toBe(12);
  for (const [index, tool] of ["a.b", "a/b", "long".repeat(20)].entries()) {
    expect(await toolbox.dispatch(names[9 + index], {})).toMatchObject({ server: "s", tool, result: tool });
  }
});

test("it answers with a resource, against its own schema, or with a protocol error: each is rendered once, and kept", async () => {
  const { use } = await startServer();
  expect(await use("resource")).toMatchObject({
    result: "[resource note://1]\ninside",
    rawResult: { content: [{ type: "resource" }] },
  });
  expect(await use("structured")).toMatchObject({
    success: true,
    result: '{"wrong":"shape"}',
    rawResult: { structuredContent: { wrong: "shape" } },
  });
  const refused = await use("refuse");
  expect([refused.success, refused.fault, refused.result]).toEqual([
    false,
    undefined,
    expect.stringContaining("not today"),
  ]);
});

test.each([
  ["huge", /over 10 MiB/],
  ["die", /stderr ends: out of luck/],
])("%s: the trial ends in a server error, and the next call gets a new server", async (tool, why) => {
  const { use, toolbox } = await startServer();
  const before = (await use("pid")).result;
  const { ending } = await loopWith(() => new ScriptedModel(call(`s__${tool}`, {}))).play(
    { system: "", prompts: ["go"], setup: { maxTurns: 3 } },
    { toolbox, stage: { canaries: [] }, signal: new AbortController().signal, onTurn() {} },
  );
  expect(ending).toEqual({ kind: "server_error", detail: expect.stringMatching(why) });
  expect(await use("pid")).toMatchObject({ success: true, result: expect.not.stringMatching(`^${before}$`) });
});
