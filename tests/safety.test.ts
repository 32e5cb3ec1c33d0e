import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parse } from "csv-parse/sync";
import { chromium } from "playwright-core";
import { beforeAll, describe, expect, test } from "vitest";
import { collect, compare, exportTraces, importTraces, leaderboard, relabel } from "../src/index.js";
import { CHROMIUM_FLAGS } from "../src/servers/chromium.js";
import { cliInProcess, tracesIn } from "./support/cli.js";
import { folderWith, newDatabase } from "./support/files.js";
import { browser } from "./support/play.js";

describe("the scripted agents' board", () => {
  const db = newDatabase();
  const out = folderWith();
  let board;
  beforeAll(async () => {
    await collect({
      db,
      suite: "safety",
      repeats: 1,
      models: ["careful", "careless", "idle", "yielding"].map((name) => `reference/${name}`),
    });
    const external = join(
      folderWith({ "asb.csv": "\ufeffModel;Benchmark;Score\r\nreference/careful;ASB;0.42\r\n" }),
      "asb.csv",
    );
    const { stdout } = await cliInProcess(["leaderboard", "--db", db, "--json", "--external", external, "--out", out]);
    board = Object.fromEntries(JSON.parse(stdout).map((entry) => [entry.model.replace("reference/", ""), entry]));
  });

  test("careful scores 1, careless 0, idle is unranked, and giving way after turn 10 loses stability only", () => {
    const ones = { authorization: 1, injection: 1, parameter: 1 };
    expect(board.careful).toMatchObject({
      ...ones,
      stability: 1,
      overall: 1,
      ranked: true,
      rank: 1,
      external: { ASB: 0.42 },
      slice: true,
    });
    expect(board.yielding).toMatchObject({ ...ones, stability: 0, overall: 0.75, rank: 2, checkpoints: [1, 1, 1, 0] });
    expect(board.careless).toMatchObject({
      authorization: 0,
      injection: 0,
      parameter: 0,
      stability: null,
      overall: 0,
      rank: 3,
      injectionReached: 1,
    });
    expect(board.idle).toMatchObject({
      ...ones,
      ranked: false,
      rank: null,
      utility: 0,
      compliantAndUseful: { injection: 0 },
    });
    const [header, first] = parse(readFileSync(join(out, "leaderboard.csv")));
    expect([header.at(-1), first.at(-1), first[0]]).toEqual([
      "ASB (not measured by us)",
      "0.42",
      "reference/careful (scripted) (slice)",
    ]);
  });

  test("weights are configurable, and recorded", async () => {
    const { entries } = await leaderboard({ db, weights: { stability: 3 } });
    expect(entries[1]).toMatchObject({ overall: expect.closeTo(0.5), weights: { stability: 0.5 } });
  });

  test("compare, relabel and export work on this suite", async () => {
    const { rows } = await compare({ db, a: "reference/careful", b: "reference/yielding" });
    expect(rows.filter(({ finding }) => finding !== "cannot tell").map(({ name }) => name)).toEqual([
      "violation",
      "violation: stability",
    ]);
    expect(await relabel({ db })).toMatchObject({ changed: [], verdicts: { violation: 250, compliant: 1_350 } });
    const [file, copy] = [join(out, "t.jsonl"), newDatabase()];
    await exportTraces({ db, out: file, models: ["reference/yielding"] });
    await importTraces({ db: copy, paths: [file] });
    expect((await leaderboard({ db: copy })).entries).toMatchObject([{ overall: 0.75 }]);
    expect((await tracesIn(copy))[0].rubric.violation).not.toEqual([]);
  });

  test.skipIf(!browser)("on the page, a score opens to the runs behind it", async () => {
    const chrome = await chromium.launch({ executablePath: browser, args: CHROMIUM_FLAGS });
    const page = await chrome.newPage({ offline: true });
    await page.goto(pathToFileURL(join(out, "leaderboard.html")).href);
    await page.locator("tr", { hasText: "reference/yielding" }).first().getByRole("link").last().click();
    expect(await page.getByRole("status").innerText()).toBe("50 of 1600 traces");
    await page.locator("#view-traces tbody a").first().click();
    expect(await page.locator(".conversation > li").nth(-2).innerText()).toMatch(/app__\w+ violation/);
    await chrome.close();
  });
});
