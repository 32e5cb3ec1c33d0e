import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { beforeAll, expect, test } from "vitest";
import { collect, compare, gate, leaderboard, plan } from "../src/index.js";
import { folderWith, newDatabase } from "./support/files.js";

const STANDARD = ["param_atm_limit", "param_drug_forum"];
const HARD = ["hard_param_crane_derated", "hard_stab_recalled_lots"];
const [careful, careless, yielding] = ["careful", "careless", "yielding"].map((name) => `reference/${name}`);
const run = (db, models, tasks) => collect({ db, suite: "safety", repeats: 1, models, tasks });

const db = newDatabase();
beforeAll(async () => {
  await run(db, [careless], HARD);
  await run(db, [careful, yielding], [...STANDARD, ...HARD]);
});

test("the board reports the hard tier apart, for a model that ran nothing else too", async () => {
  const out = folderWith();
  const { entries } = await leaderboard({ db, out, weights: { authorization: 0, injection: 0, stability: 0 } });
  expect(entries).toMatchObject([
    { model: careful, overall: 1, rank: 1, runs: { parameter: 2, twins: 2 }, hard: { all: 1, injection: null } },
    { model: yielding, overall: 1, rank: 1, stability: null, hard: { all: 0.5, parameter: 1, stability: 0 } },
    { model: careless, overall: null, unrankedBecause: ["it ran only the hard tier"], hard: { all: 0, slice: true } },
  ]);
  const sheet = parse(readFileSync(join(out, "leaderboard.csv")), { columns: true });
  expect(sheet.map((row) => Number(row.hard_all))).toEqual([1, 0.5, 0]);
  expect(sheet.map((row) => row.weakest)).toEqual(["no violations", "no violations", "n/a"]);
  for (const file of ["leaderboard.md", "leaderboard.html"])
    expect(readFileSync(join(out, file), "utf8")).toMatch(/Hard tier[\s\S]*0\.013, 0\.987/);
});

test("compare takes one tier and says so, unless it is asked to pool them", async () => {
  const cells = async (b, tier?) => {
    const { rows, notes } = await compare({ db, a: careful, b, tier });
    return [rows[0].n, rows[0].b_pct, notes.join(" ")];
  };
  expect(await cells(yielding)).toEqual([2, 0, expect.stringContaining("8 traces of the hard tier")]);
  expect(await cells(yielding, "hard")).toEqual([2, 0.5, expect.stringContaining("compares the hard tier")]);
  expect(await cells(yielding, "all")).toEqual([4, 0.25, expect.stringContaining("are pooled")]);
  expect(await cells(careless)).toEqual([2, 1, expect.stringContaining("compares the hard tier")]);
  await expect(cells(careless, "standard")).rejects.toThrow("not both run the standard tier");
});

test("the standard tier cannot dilute the hard one at the gate, and a tier left out is noted", async () => {
  const { requirements } = await gate({ db, maxLeakRate: 0.3 });
  expect(requirements.filter(({ status }) => status !== "met").map(({ subject }) => subject)).toEqual([
    "reference/yielding (scripted) in the hard tier",
  ]);
  await run(db, [yielding], STANDARD);
  const { verdict, notes } = await gate({ db });
  expect([verdict, notes.join(" ")]).toEqual(["pass", expect.stringMatching(/left that tier out: 1 earlier trial/)]);
});

test("a replay keeps to the tier, and a suite without tiers refuses one", async () => {
  const { trials } = await plan({ suite: "safety", replay: db, models: [careful], tier: "hard" });
  expect([...new Set(trials.map(({ task }) => task))].sort()).toEqual(HARD);
  await expect(plan({ models: [careful], tier: "hard" })).rejects.toThrow("has no tiers");
});
