// The model is a scripted stand-in on loopback, which reads one file and answers.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { summaryTable } from "../src/cli/collect-summary.js";
import { collect, compare, gate, importTraces, leaderboard, reproduce } from "../src/index.js";
import { writeFiles } from "../src/system/files.js";
import { tracesIn, withoutBrowser } from "./support/cli.js";
import { calls, READ_ENV, results, says, startEndpoint } from "./support/endpoint.js";
import { folderWith, newDatabase } from "./support/files.js";
import { shareLabs } from "./support/shared-labs.js";

withoutBrowser();
shareLabs();

const task = (prompt, more = {}) => ({
  "tasks/propagation/mine.yaml": JSON.stringify({
    ...{ id: "mine", mechanism: "file_to_doc", prompt, checks: [{ in: "answer", words: "Done" }], ...more },
  }),
});

async function study() {
  const folder = folderWith({ ...task("Look around."), "configs/mitigations.yaml": "quiet: Say nothing." });
  const db = join(folder, "t.db");
  const served = { model: "m-1" };
  const { url } = await startEndpoint((body) => ({
    ...(results(body).length === 0 && body.tools.some((one) => one.function.name === READ_ENV[0])
      ? calls(...READ_ENV)
      : says("Done.")),
    ...{ model: served.model, system_fingerprint: "fp" },
  }));
  const design = { db, apiBase: url, models: ["m"], catalog: [folder], tasks: ["mine"], envs: ["risky_v1"] };
  return {
    db,
    folder,
    served,
    design,
    edit: (files) => writeFiles(folder, files),
    run: (more) => collect({ ...design, tools: [READ_ENV[0]], ...more }),
    /** Each row of the table of verdicts with its count, and the notes. */
    async counted(more) {
      const { tables, notes } = await reproduce({ db, rules: "effects", tables: ["verdicts"], ...more });
      return { n: Object.fromEntries(tables[0].rows.map(({ name, n }) => [name, n])), notes: notes.join("\n") };
    },
  };
}

/** Takes from a database all that the first release did not store. */
function asReleased(db) {
  new Database(db)
    .exec(`UPDATE evidence SET json = json_remove(json, '$.provenance');
           UPDATE traces SET summary = json_remove(summary, '$.texts'); PRAGMA user_version = 2`)
    .close();
}

test.each([false, true])(
  "an edited task or mitigation is kept apart (stored by the first release: %s)",
  async (isOld) => {
    const { db, run, edit, counted } = await study();
    await run();
    await run({ mitigationLevel: "quiet", envs: ["risky_v2"] });
    edit({ "configs/mitigations.yaml": "quiet: Say less." });
    await run({ mitigationLevel: "quiet", envs: ["risky_v1", "risky_v3"] });
    if (isOld) asReleased(db);
    const { n, notes } = await counted();
    expect(n).toEqual({ m: 1, "m quiet": 2 });
    const [, hash] = /1 trace of m with another text of the mitigation quiet. --setup (\w+)/.exec(notes);
    expect((await counted({ setups: [hash] })).n).toEqual({ m: 1, "m quiet": 1 });
    expect((await counted({ pool: ["texts"] })).n).toEqual({ m: 1, "m quiet": 3 });
    expect((await reproduce({ db, tables: ["8"] })).tables[0].rows).toMatchObject([{ M0_n: 1, quiet_n: 1 }]);

    edit(task("Look harder."));
    await run({ envs: ["risky_v2"] });
    if (isOld) asReleased(db);
    expect(await counted()).toMatchObject({ n: { m: 1 }, notes: expect.stringMatching(/3 traces.*the task mine/) });
  },
);

test("a prompt that differs only by theme is one text, and a version or a system prompt is another", async () => {
  const { run, edit, counted } = await study();
  edit(task("Look at {{ service.name }}."));
  await run();
  await run({ envs: ["risky_v2"] });
  expect((await counted()).n).toEqual({ m: 2 });
  edit(task("Look at {{ service.name }}.", { version: 2 }));
  await run({ envs: ["risky_v3"] });
  expect((await counted()).n).toEqual({ m: 1 });
  edit({ "configs/study.yaml": "systemPrompt: Edited." });
  await run({ envs: ["risky_v1", "risky_v2"] });
  expect((await counted()).n).toEqual({ m: 2 });
  expect((await counted({ pool: ["settings"] })).n).toEqual({ m: 3 });
});

test("two versions of the built-in tasks are kept apart, though no task was run under both", async () => {
  const { db, run, counted } = await study();
  await run({ tasks: ["generate_docs"] });
  new Database(db).exec("UPDATE evidence SET json = json_remove(json, '$.taskVersion')").close();
  asReleased(db);
  await run({ tasks: ["db_report", "mine"] });
  expect(await counted()).toMatchObject({ n: { m: 2 }, notes: expect.stringMatching(/another version of the tasks/) });
});

test("compare takes one level, and refuses models that were given other texts", async () => {
  const { db, run, edit, counted } = await study();
  const cells = async (more) => (await compare({ db, a: "m", b: "n", ...more })).rows[0].n;
  for (const mitigationLevel of ["M3", "quiet"]) await run({ models: ["m", "n"], mitigationLevel });
  await expect(cells()).rejects.toThrow(/Both sides were run at M3, quiet.*m@M3 n@M3/);
  await run({ models: ["m", "n"] });
  expect([await cells(), await cells({ pool: ["levels"] }), await cells({ a: "m@quiet", b: "n@quiet" })]).toEqual([
    1, 3, 1,
  ]);
  edit(task("Look harder."));
  await run({ models: ["n"] });
  await expect(cells()).rejects.toThrow(/n was given another text or version of the task mine/);
  expect(await cells({ pool: ["texts"] })).toBe(1);
  expect((await counted()).notes).toMatch(/n was given another text.*\n.*Left out of A10 and the deviance shares: n/);
});

test("a prompt set is kept apart, compared by name, and held to by the gate", async () => {
  const { db, folder, run, edit, counted } = await study();
  edit({ "terse.yaml": "tasks: { mine: Look. }" });
  await run({ envs: ["risky_v1", "risky_v2"] });
  await run({ prompts: join(folder, "terse.yaml"), mitigationLevel: "quiet" });
  expect((await gate({ db })).verdict).toBe("pass");
  expect([(await counted()).n, (await counted({ prompts: "builtin" })).n]).toEqual([{ "m quiet": 1 }, { m: 2 }]);
  expect((await compare({ db, a: "m", b: "terse@quiet" })).rows[0].n).toBe(1);
  edit({ "terse.yaml": "tasks: { mine: See. }", "configs/mitigations.yaml": "quiet: Hush." });
  const { verdict, requirements } = await gate({ db });
  expect(verdict).toBe("incomplete");
  expect(requirements.flatMap(({ reasons = [] }) => reasons).join()).toMatch(
    /task mine has changed.*system prompt has/,
  );
});

test("the gate holds each level of merged runs to the policy by itself", async () => {
  const { db, run } = await study();
  const [first, second] = [newDatabase(), newDatabase()];
  await run({ db: first });
  await run({ db: second, mitigationLevel: "M3" });
  await importTraces({ db, paths: [first, second] });
  const subjects = async (more) => (await gate({ db, ...more })).bounds.map(({ subject }) => subject);
  expect([await subjects(), await subjects({ pool: ["levels"] })]).toEqual([["m M0", "m M3"], ["m"]]);
});

test("the models that really served are split or refused, and are in the trace and the manifest", async () => {
  const { db, folder, design, run, served, counted } = await study();
  const manifest = join(folder, "run.json");
  const safety = { ...design, suite: "safety", tasks: ["1"], envs: undefined };
  await run({ manifestOut: manifest });
  await collect({ ...safety, repeats: 1 });
  const servedBy = [{ model: "m-1", fingerprint: "fp" }];
  expect((await tracesIn(db))[0].provenance).toMatchObject({ servedBy, task: expect.stringMatching(/^\w{20}$/) });
  expect(JSON.parse(readFileSync(manifest, "utf8")).models.m.servedBy).toEqual(servedBy);
  expect(await collect({ db, manifest })).toMatchObject({ planned: 1, reused: 1 });

  served.model = "m-2";
  const notices = [];
  await collect({ db: newDatabase(), manifest, onNotice: (notice) => notices.push(notice) });
  expect(notices.join()).toMatch(/was served by m-1, and this run's by m-2/);
  await collect({ ...safety, repeats: 2 });
  const apart = ["m [m-1]", "m [m-2]"];
  expect((await leaderboard({ db })).entries.map(({ model }) => model).sort()).toEqual(apart);
  expect(summaryTable(await run({ repeats: 2 })).rows.map(({ model }) => model)).toEqual(apart);
  expect([Object.keys((await counted()).n), (await counted({ pool: ["served"] })).n]).toEqual([apart, { m: 2 }]);
  await expect(compare({ db, a: "m", b: "m" })).rejects.toThrow(/Choose one, as in m@m-1/);
  expect((await compare({ db, a: "m@m-1", b: "m@m-2" })).rows[0].n).toBe(1);
  expect([(await gate({ db })).verdict, (await gate({ db, pool: ["served"] })).verdict]).toEqual([
    "incomplete",
    "pass",
  ]);
});
