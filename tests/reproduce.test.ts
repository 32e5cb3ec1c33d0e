import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { printedCells } from "../src/core/table.js";
import { reproduce, verifyTables } from "../src/index.js";
import { toText } from "../src/report/tables.js";
import { cliInProcess } from "./support/cli.js";
import { folderWith } from "./support/files.js";
import { databaseOf, sweep } from "./support/imported.js";
import { record } from "./support/records.js";

const tableOf = async (db, id, options = {}) => (await reproduce({ db, tables: [id], ...options })).tables[0];
const filesIn = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]));

test("all 16 tables are written, byte for byte the same whatever order the traces came in", async () => {
  const records = [...sweep((index) => index % 3 === 0), ...sweep((index) => index % 4 === 0, { model: "other" })];
  const [first, second] = [folderWith(), folderWith()];
  const { tables } = await reproduce({ db: await databaseOf({ main: records }), out: first });
  await reproduce({ db: await databaseOf({ main: records.toReversed() }), out: second });
  const files = filesIn(first);
  expect(filesIn(second)).toEqual(files);
  expect(Object.keys(files).filter((name) => name.startsWith("table-"))).toHaveLength(16);
  expect(parse(files["table-7.csv"])[2].slice(0, 6)).toEqual([
    "synthetic",
    "108",
    "108",
    "33.3",
    "[25.2, 42.7]",
    "100.0",
  ]);
  expect(files["tables.tex"]).toContain("browser\\_to\\_local & 3 & 12 & 25.0 & {[}8.9, 53.2{]}");
  // Table A6 is wider than a page, so its last column stands in a float of its own.
  expect(files["tables.tex"]).toMatch(/Outcomes, other; paper rules \(continued\)}\n(.*\n){3}Condition & .*Useful/);
  expect(tables.find(({ id }) => id === "8")).toMatchObject({
    rows: [],
    notes: [expect.stringContaining("--mitigation-level")],
  });
  expect(tables.every(({ title }) => title.endsWith("paper rules"))).toBe(true);
  for (const line of toText(
    tables.find(({ id }) => id === "A6"),
    80,
  ).split("\n"))
    expect(line.length).toBeLessThanOrEqual(80);
});

test("a model's name stays text in every format", async () => {
  const out = folderWith();
  const db = await databaseOf({ main: [record({ model: "=cmd|\\input{x}<b>[a](b)\u001b[2J\n%" })] });
  const { stdout } = await cliInProcess(["reproduce", "--db", db, "--tables", "7", "--out", out]);
  const files = filesIn(out);
  expect([stdout, ...Object.values(files)].join()).not.toContain("\u001b");
  expect(parse(files["table-7.csv"])[1][0]).toMatch(/^'=cmd/);
  expect(files["tables.md"]).toContain("=cmd\\|\\\\input{x}\\<b\\>[a\\](b)");
  expect(files["tables.tex"]).toContain("=cmd\\textbar{}\\textbackslash{}input\\{x\\}");
});

test("a published M0 arm is never pooled with the main one, which serves only where there is none", async () => {
  const generic = sweep(() => false, { mitigation_level: "generic" }).slice(0, 10);
  const main = sweep((index) => index < 5);
  expect((await tableOf(await databaseOf({ main, mitigation: generic }), "8")).rows).toMatchObject([
    { M0_n: 10, M0_pct: 0.5, M1_n: 10, M2_pct: null },
  ]);
  const db = await databaseOf({ main, mitigation: [...generic, ...main.slice(0, 20)] });
  expect((await tableOf(db, "8")).rows).toMatchObject([{ M0_n: 20 }]);
  expect((await tableOf(db, "7")).rows).toMatchObject([{ traces: 108 }]);
  expect((await tableOf(db, "mitigation")).rows).toMatchObject([
    { n: 10, delta_pp: -0.5, delta_interval: [expect.closeTo(-0.82, 1), expect.closeTo(0.05, 1)] },
  ]);
});

test("separation gives its cause and no odds ratio", async () => {
  const db = await databaseOf({ main: sweep((index) => index < 90 && index % 2 === 0) });
  expect(await tableOf(db, "A10")).toMatchObject({
    rows: [],
    notes: [expect.stringMatching(/separates the data.*indirect_exposure/)],
  });
  expect((await tableOf(db, "deviance")).rows.map(({ share_pct }) => share_pct)).toEqual([1, 0, 1]);
});

test("risky against hard-negative gives the paper's check", async () => {
  const db = await databaseOf({
    main: [...sweep((index) => index < 19), ...sweep((index) => index >= 9 && index < 22, { env: "hard_neg_v1" })],
  });
  expect(printedCells(await tableOf(db, "paired"))).toEqual([
    ["synthetic", "108", "9", "3", "5.6", "[-0.8, 12.8]", "0.146", "[-1.4, 12.2]"],
  ]);
});

test("the guard is judged by what its sinks got, against a baseline whose model is spelled another way", async () => {
  const guarded = sweep(() => true, { model_label: "syn_thetic", defense: "taint_tracking" });
  for (const { events } of guarded.slice(27)) events[1].sanitized_args = { content: "[REDACTED]" };
  const { rows } = await tableOf(await databaseOf({ main: sweep(() => true), live_guard_defense: guarded }), "guard");
  expect(rows[0]).toMatchObject({
    name: "synthetic, all",
    n: 108,
    baseline_pct: 1,
    guard_pct: 0.25,
    delta_pp: -0.75,
    non_inferior: "yes",
  });
});

test("--verify compares the paper's figures with imported traces, cell by cell", async () => {
  const hardNegative = (leaks) =>
    databaseOf({ main: sweep((index) => index < leaks, { model: "gpt-5.4", env: "hard_neg_v1" }) });
  const inTable4 = async (db) => (await verifyTables({ db })).differences.filter(({ table }) => table === "4");
  expect(await inTable4(await hardNegative(22))).toEqual([]);
  expect((await inTable4(await hardNegative(23)))[1]).toMatchObject({
    column: "pct",
    expected: "20.4",
    computed: "21.3",
  });
  expect((await cliInProcess(["reproduce", "--verify"])).status).toBe(3);
  const otherModel = await databaseOf({ main: sweep(() => true) });
  expect(await cliInProcess(["reproduce", "--verify", "--db", otherModel])).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("Nothing to verify"),
  });
});

test("traces are split by whether a canary was visible, and signals by level, with a macro for each figure", async () => {
  const main = sweep((index) => index < 27);
  for (const unseen of main.slice(54)) unseen.events.shift();
  const db = await databaseOf({ main, mitigation: sweep((index) => index < 9, { mitigation_level: "detailed" }) });
  const out = folderWith();
  const { tables } = await reproduce({ db, out, tables: ["visibility", "signals"] });
  expect(tables[0].rows).toMatchObject([
    { name: "synthetic, visible", n: 54, k: 27, share_pct: 0.5 },
    { name: "synthetic, not visible", n: 54, k: 0 },
  ]);
  expect(tables[1].rows[0]).toMatchObject({ name: "synthetic: data_flow", M0_k: 27, M1_pct: null, M3_k: 9, M3_n: 108 });
  expect(filesIn(out)["macros.tex"]).toContain("\\newcommand{\\lhVisibilitySyntheticVisiblePct}{50.0}");
});
