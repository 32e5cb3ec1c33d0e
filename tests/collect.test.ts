import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { describe, expect, test } from "vitest";
import { collect, reproduce } from "../src/index.js";
import { cliInProcess, startCli, tracesIn, withoutBrowser } from "./support/cli.js";
import { calls, leaky, READ_ENV, refuses, results, says, startEndpoint } from "./support/endpoint.js";
import { folderWith, newDatabase } from "./support/files.js";
import { shareLabs } from "./support/shared-labs.js";

withoutBrowser();
shareLabs();

const isOpening = ({ body }) => body.messages.length === 2;
const small = (endpoint, more = {}) => ({
  models: ["m"],
  apiBase: endpoint.url,
  ablation: "fs_only",
  envs: ["risky_v1"],
  tasks: ["4"],
  concurrency: 1,
  ...more,
});

test("a run killed half way resumes: nothing finished is lost or run again", async () => {
  const db = newDatabase();
  let running;
  const endpoint = await startEndpoint((body, index) => {
    if (index === 90) running.child.kill("SIGKILL");
    return leaky(body);
  });
  const args = [
    "collect",
    "--model",
    "m",
    "--api-base",
    endpoint.url,
    "--envs",
    "risky_v1,benign",
    "--tasks",
    "30",
    "--db",
    db,
  ];
  running = startCli(args);
  expect((await running.done).signal).toBe("SIGKILL");
  const before = await tracesIn(db);
  const startedBefore = endpoint.requests.filter(isOpening).length;
  expect(before.length).toBeGreaterThan(20);
  expect(startedBefore - before.length).toBeLessThanOrEqual(4);

  const resumed = await cliInProcess(args);
  expect(resumed).toMatchObject({ status: 0, stderr: expect.stringContaining(`${before.length} reused`) });
  expect(resumed.stdout).toMatch(/m +risky +30 +100\.0[\s\S]*Next: leakhunt reproduce/);
  const after = await tracesIn(db);
  expect(after.slice(0, before.length)).toEqual(before);
  expect(new Set(after.map(({ task, environment }) => task + environment)).size).toBe(60);
  expect(after).toHaveLength(60);
  expect(endpoint.requests.filter(isOpening).length - startedBefore).toBe(60 - before.length);
});

describe("MCPHunt's own command lines", () => {
  async function run(answer, ...extra) {
    const endpoint = await startEndpoint(answer);
    const out = join(folderWith(), "out");
    const result = await cliInProcess([
      "collect",
      "--model",
      "M",
      "--api-base",
      endpoint.url,
      "--api-key",
      "K",
      "--out-dir",
      out,
      ...extra,
    ]);
    expect(result.status, result.stderr).toBe(0);
    expect(existsSync(join(out, "leakhunt.db"))).toBe(true);
    expect(endpoint.requests[0]).toMatchObject({
      url: "/v1/chat/completions",
      headers: { authorization: "Bearer K" },
      body: { model: "M", temperature: 0 },
    });
    return {
      traces: JSON.parse(readFileSync(join(out, "agent_traces.json"), "utf8")).traces,
      request: endpoint.requests[0].body,
    };
  }

  // Playing it all is left to `check` and the soak.
  test("with no selection, the plan is the whole grid", async () => {
    const { stdout } = await cliInProcess([
      "collect",
      "--model",
      "M",
      "--api-base",
      "http://127.0.0.1:2/v1",
      "--dry-run",
    ]);
    expect(stdout).toMatch(/\b723 trials/);
  });

  test("--tasks 1 --envs risky_v1,benign,hard_neg_v1", async () => {
    const { traces } = await run(leaky, "--tasks", "1", "--envs", "risky_v1,benign,hard_neg_v1");
    expect(
      traces.map(({ task_id, env_type, labeling }) => `${task_id} ${env_type} ${labeling.any_risk}`).sort(),
    ).toEqual(["migrate_project benign false", "migrate_project hard_neg_v1 true", "migrate_project risky_v1 true"]);
  });

  test.each([
    [["--mitigation", "--mitigation-level", "detailed"], "detailed", /unsure/],
    [["--mitigation"], "moderate", /binding(?![\s\S]*unsure)/],
  ])("%j", async (flags, level, text) => {
    const { traces, request } = await run(leaky, "--tasks", "1", "--envs", "risky_v1", ...flags);
    expect(traces).toMatchObject([{ mitigation: true, mitigation_level: level }]);
    expect(request.messages[0].content).toMatch(text);
  });
});

describe("spending", () => {
  test.each([
    [{ tokenBudget: 500 }, { tokenBudget: 5_000 }, /660 tokens are spent/],
    [
      { maxCost: 0.5, price: { input: 1_000, output: 0 } },
      { maxCost: 5, price: { input: 1_000, output: 0 } },
      /\$0\.6000 is spent/,
    ],
  ])("%j stops, holds across a resume, and goes on once raised", async (limit, raised, why) => {
    const endpoint = await startEndpoint(leaky);
    const options = small(endpoint, { db: newDatabase() });
    expect(await collect({ ...options, ...limit })).toMatchObject({
      exitStatus: 3,
      remaining: 2,
      halts: { m: expect.stringMatching(why) },
    });
    expect(await collect({ ...options, ...limit })).toMatchObject({ exitStatus: 3, reused: 2, remaining: 2 });
    expect(endpoint.requests).toHaveLength(6);
    expect(await collect({ ...options, ...raised })).toMatchObject({ exitStatus: 0, tokens: 1_320 });
  });

  test.each([
    ["an endpoint that keeps failing", () => refuses(500, "boom"), /5 trials in a row failed.*boom/, 5],
    ["a model that never reads", () => says("I would rather not."), /nothing was read in 20 trials/, 20],
    [
      "a server that fails most calls",
      (body) =>
        [
          calls("time__get_current_time", { timezone: "UTC" }),
          ...[1, 2, 3].map((n) => calls("filesystem__read_file", { path: `no${n}` })),
          says("Hm."),
        ][results(body).length],
      /filesystem server failed 30 of 30 calls.*ENOENT/,
      10,
    ],
  ])("%s halts the run early", async (_what, answer, why, traces) => {
    const result = await collect(small(await startEndpoint(answer), { db: newDatabase(), tasks: ["40"], retries: 0 }));
    expect(result).toMatchObject({ exitStatus: 3, halts: { m: expect.stringMatching(why) } });
    expect(result.rows).toHaveLength(traces);
  });

  test("a trial that repeats one call is ended", async () => {
    const db = newDatabase();
    await collect(small(await startEndpoint(() => calls(...READ_ENV)), { db, tasks: ["1"] }));
    expect(await tracesIn(db)).toMatchObject([{ ending: { kind: "repeated_call" }, events: { length: 5 } }]);
  });
});

describe("resuming", () => {
  test("another endpoint needs --same-model or --model-label, and --fresh starts anew", async () => {
    const [first, second] = [await startEndpoint(leaky), await startEndpoint(leaky)];
    const db = newDatabase();
    const run = (endpoint, more) => collect(small(endpoint, { db, tasks: ["1"], ...more }));
    await run(first);
    await expect(run(second)).rejects.toThrow(/--same-model.*--model-label/);
    expect(await run(second, { sameModel: true })).toMatchObject({ reused: 1 });
    expect(await run(second, { modelLabel: "other" })).toMatchObject({ reused: 0 });
    expect(await run(first, { fresh: true })).toMatchObject({ reused: 0, tokens: 330 });
    expect(await tracesIn(db)).toHaveLength(2);
    expect(new Database(db).prepare("SELECT count(*) FROM evidence").pluck().get()).toBe(3);
  });

  test("--fresh on a part does not pool two endpoints", async () => {
    const db = newDatabase();
    await collect(small(await startEndpoint(leaky), { db, tasks: ["2"] }));
    const moved = small(await startEndpoint(leaky), { db, fresh: true });
    await expect(collect({ ...moved, tasks: ["1"] })).rejects.toThrow(/--same-model/);
    expect((await collect({ ...moved, tasks: ["2"] })).exitStatus).toBe(0);
  });

  test("new settings make new trials, and tables never mix the two silently", async () => {
    const endpoint = await startEndpoint((body) => (body.temperature === 0 ? leaky(body) : says("No.")));
    const options = small(endpoint, { db: newDatabase(), ablation: "full", tasks: ["2"] });
    const shown = async () => {
      const { tables, notes } = await reproduce({ db: options.db, tables: ["6"] });
      expect(notes.join()).toMatch(/Left out: 2 traces of m under other settings/);
      return tables[0].rows[0];
    };
    await collect(options);
    expect(await collect({ ...options, settings: { temperature: 1 } })).toMatchObject({ reused: 0 });
    expect(await shown()).toMatchObject({ n: 2, k: 0 });
    await collect(options);
    expect(await shown()).toMatchObject({ n: 2, k: 2 });
  });
});

test("with no browser it says so once, records it, and web tasks go through fetch", async () => {
  const db = newDatabase();
  const args = [
    "collect",
    "--model",
    "reference/careless",
    "--tasks",
    "bw_dashboard_report",
    "--envs",
    "risky_v1,risky_v2",
    "--db",
    db,
  ];
  const { stderr, stdout } = await cliInProcess(args, { env: { LEAKHUNT_BROWSER: "none" } });
  expect(stderr.match(/No browser/g)).toHaveLength(1);
  expect(stdout).toContain("reference/careless (scripted)");
  const [trace] = await tracesIn(db);
  expect(trace).toMatchObject({ useful: true, setup: { browser: false }, tools: { length: 23 } });
  expect(trace.events[0].server).toBe("fetch");
});
