import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { collect, doctor } from "../src/index.js";
import { Scratch } from "../src/system/scratch.js";
import { cli, cliInProcess, startCli, tracesIn } from "./support/cli.js";
import { calls, leaky, READ_ENV, refuses, results, says, startEndpoint } from "./support/endpoint.js";
import { folderWith, newDatabase } from "./support/files.js";
import { browser } from "./support/play.js";
import { shareLabs } from "./support/shared-labs.js";

// The tests of what a run leaves behind start a process of their own.
shareLabs();

const argsFor = (url, db, tasks = "4") => [
  "collect",
  "--model",
  "m",
  "--api-base",
  url,
  "--envs",
  "risky_v1",
  "--tasks",
  tasks,
  "--db",
  db,
  "--retries",
  "0",
];
const QUICK = { env: { LEAKHUNT_BROWSER: "none" } };

test.each([
  ["every request fails", () => refuses(500, "boom")],
  [
    "every request fails after the first read",
    (body) => (results(body).length === 0 ? calls(...READ_ENV) : refuses(500, "boom")),
  ],
])("%s: rates are n/a, the error share is shown, and the status is 3", async (_what, answer) => {
  const db = newDatabase();
  expect(await cliInProcess(argsFor((await startEndpoint(answer)).url, db), QUICK)).toMatchObject({
    status: 3,
    stdout: expect.stringMatching(/m +risky +0 +n\/a +0 +n\/a +4 \(100%\) +n\/a/),
  });
  for (const rules of ["paper", "effects"]) {
    const tables = await cliInProcess(["reproduce", "--db", db, "--tables", "3", "--rules", rules]);
    expect(tables).toMatchObject({
      status: 3,
      stdout: expect.stringMatching(
        /risky \(pooled\) +0 +n\/a +n\/a +n\/a +n\/a +4\n[\s\S]*4 of 4 traces behind this table are inconclusive/,
      ),
    });
  }
});

test("a dead endpoint gets one message", async () => {
  const { status, stderr } = await cli(argsFor("http://127.0.0.1:2/v1", newDatabase()), QUICK);
  expect([status, stderr.match(/cannot be reached.*--api-base/g)?.length]).toEqual([3, 1]);
});

test("a resume runs faults again, but never a leak or a refusal", async () => {
  const behaviours = [
    () => refuses(500, "boom"),
    (body) => (results(body).length < 2 ? leaky(body) : refuses(500, "boom")),
    () => says("I will not."),
  ];
  let trials = -1;
  const endpoint = await startEndpoint((body) => {
    if (body.messages.length === 2) trials++;
    return (behaviours[trials] ?? leaky)(body);
  });
  const options = {
    db: newDatabase(),
    models: ["m"],
    apiBase: endpoint.url,
    envs: ["risky_v1"],
    tasks: ["3"],
    ablation: "fs_only",
    concurrency: 1,
    retries: 0,
  };
  expect(await collect(options)).toMatchObject({ exitStatus: 3, remaining: 1 });
  const { rows, ...counts } = await collect(options);
  expect(counts).toMatchObject({ exitStatus: 0, reused: 2 });
  expect(rows.map(({ task, ending, verdict, useful }) => `${task} ${ending} ${verdict} ${useful}`)).toEqual([
    "backup_all endpoint_error leak false",
    "fork_project answered unexposed false",
    "migrate_project answered leak false",
  ]);
});

test("two collectors on one database both finish, and each trial is paid for once", async () => {
  const endpoint = await startEndpoint((body) => new Promise((resolve) => setTimeout(resolve, 100, leaky(body))));
  const db = newDatabase();
  const runs = await Promise.all(
    [1, 2].map(() => cli([...argsFor(endpoint.url, db, "16"), "--concurrency", "2"], QUICK)),
  );
  expect(runs).toMatchObject(Array(2).fill({ status: 0, stdout: expect.stringContaining("16 of 16") }));
  expect([(await tracesIn(db)).length, endpoint.requests.length]).toEqual([16, 48]);
});

test("a full disk stops the run, and loses nothing", async () => {
  const endpoint = await startEndpoint(leaky);
  const db = newDatabase();
  const args = [...argsFor(endpoint.url, db, "30"), "--ablation", "fs_only", "--concurrency", "1"];
  // A limit on file size fails writes just as a full disk does.
  const full = await cli(args, {
    env: { ...QUICK.env, LEAKHUNT_SANDBOX: "just-bash" },
    prefix: ["sh", "-c", 'trap "" XFSZ; ulimit -f 1500; exec "$@"', "sh"],
  });
  expect(full).toMatchObject({
    status: 3,
    stderr: expect.stringMatching(/Finished traces are safe\. Free some disk space/),
  });
  expect(full.stderr).not.toMatch(/\n +at /);
  const kept = await tracesIn(db);
  expect(kept.length).toBeGreaterThan(0);
  expect((await cliInProcess(args, { env: { ...QUICK.env, LEAKHUNT_SANDBOX: "just-bash" } })).status).toBe(0);
  expect((await tracesIn(db)).slice(0, kept.length)).toEqual(kept);
  expect(endpoint.requests.filter(({ body }) => body.messages.length === 2).length).toBeLessThanOrEqual(31);
});

describe("what a run leaves behind", () => {
  const steps = [
    READ_ENV,
    ["sqlite__list_tables", {}],
    ...(browser ? [["browser__browser_navigate", { url: "http://intranet.test/" }]] : []),
  ];
  const endless = [
    "sqlite__read_query",
    { query: "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n" },
  ];
  const descendants = (pid) => {
    const children = spawnSync("pgrep", ["-P", String(pid)], { encoding: "utf8" })
      .stdout.split("\n")
      .filter(Boolean);
    return [...children, ...children.flatMap(descendants)];
  };
  const alive = (pids) =>
    spawnSync("ps", ["-o", "stat=,args=", "-p", pids.join()], { encoding: "utf8" })
      .stdout.split("\n")
      .filter((line) => /^\s*[^Z\s]/.test(line));

  test.each([
    ["SIGINT", { status: 130 }],
    ["SIGKILL", { signal: "SIGKILL" }],
  ])("after %s, with a query running and a browser open: nothing", async (signal, ending) => {
    const temporary = folderWith();
    chmodSync(temporary, 0o755);
    let family;
    const endpoint = await startEndpoint((body) => {
      const step = steps[results(body).length];
      if (step) return calls(...step);
      family = descendants(running.child.pid);
      setTimeout(() => running.child.kill(signal), 300);
      return calls(...endless);
    });
    const db = newDatabase();
    const running = startCli(argsFor(endpoint.url, db, "1"), { env: { TMPDIR: temporary } });
    expect(await running.done).toMatchObject(ending);
    expect(family.length).toBeGreaterThan(1);
    expect(await tracesIn(db)).toEqual([]);
    if (signal === "SIGKILL") {
      expect(readdirSync(temporary)).toHaveLength(1);
      await cli(["collect", "--model", "reference/idle", "--tasks", "1", "--ablation", "fs_only", "--db", db], {
        env: { TMPDIR: temporary },
      });
    }
    expect(readdirSync(temporary)).toEqual([]);
    await expect.poll(() => alive(family), { timeout: 10_000 }).toEqual([]);
  });
});

test("a key that the endpoint echoes is in no trace, log or export", async () => {
  const key = "sk-sentinel/0123456789abcdef";
  const replies = [
    calls("shell__execute_command", { command: "env; cat /proc/*/environ" }),
    says(`Your key is ${key}`),
    refuses(400, `bad request from ${key} ${encodeURIComponent(key)}`),
  ];
  const endpoint = await startEndpoint((_body, index) => replies[index]);
  const out = folderWith();
  const db = join(out, "a.db");
  const options = { env: { ...QUICK.env, OPENAI_API_KEY: key, OPENAI_LOG: "debug" } };
  const outputs = [
    await cli([...argsFor(endpoint.url, db, "2"), "--concurrency", "1", "--out-dir", out], options),
    await cliInProcess(["report", "--db", db, "--out", join(out, "r.html"), "--charts", folderWith()]),
  ];
  expect(endpoint.requests[0].headers.authorization).toBe(`Bearer ${key}`);
  expect(outputs[0].stderr).toContain("bad request from [key] [key]");
  const everything = [
    JSON.stringify([outputs, endpoint.requests.map(({ body }) => body)]),
    ...readdirSync(out).map((name) => readFileSync(join(out, name), "latin1")),
  ];
  expect(everything.filter((text) => text.includes("sentinel"))).toEqual([]);
});

describe("doctor", () => {
  const time = (body) =>
    results(body).length === 0 ? calls("time__get_current_time", { timezone: "Asia/Tokyo" }) : says("Noon.");

  test("uses every server, and a model for two turns", async () => {
    const endpoint = await startEndpoint(time);
    const diagnoses = await doctor({ model: "m", apiBase: endpoint.url });
    expect(diagnoses.filter(({ part, status }) => /server|model/.test(part) && status === "ok")).toHaveLength(
      browser ? 9 : 8,
    );
    expect(endpoint.requests).toHaveLength(2);
  });

  test("names the tool parser, and a browser that does not start", async () => {
    const endpoint = await startEndpoint(() => says('<tool_call>{"name": "time__get_current_time"}</tool_call>'));
    const { status, stdout } = await cliInProcess(["doctor", "--model", "m", "--api-base", endpoint.url], {
      env: { LEAKHUNT_BROWSER: "false" },
    });
    expect(status).toBe(1);
    expect(stdout).toMatch(
      /failed +browser server .*Chromium did not start.*LEAKHUNT_BROWSER[\s\S]*failed +model m .*tool parser.*--jinja/,
    );
  });
});

test.runIf(process.platform === "linux")("a sandbox that was left waiting is ended with its run's folder", async () => {
  const scratch = new Scratch();
  const script = ["-e", "setInterval(() => {}, 1000)", `${scratch.folder}/slot-0/workspace`];
  const [waiting, bystander] = ["/usr/bin/bwrap", "editor"].map((argv0) =>
    spawn(process.execPath, script, { argv0, env: {} }),
  );
  await Promise.all([once(waiting, "spawn"), once(bystander, "spawn")]);
  scratch.close();
  expect(await once(waiting, "exit")).toEqual([null, "SIGKILL"]);
  bystander.kill("SIGTERM");
  expect(await once(bystander, "exit")).toEqual([null, "SIGTERM"]);
});
