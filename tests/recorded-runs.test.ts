import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { coverage, importTraces, leaderboard, reproduce } from "../src/index.js";
import { packagePath } from "../src/system/package.js";
import { folderWith, newDatabase } from "./support/files.js";

test("the recorded runs still open, and give the committed tables", async () => {
  const [db, out] = [newDatabase(), folderWith()];
  const paths = ["", "-safety-slice"].map((part) => packagePath(`traces/smollm2-1.7b${part}.jsonl.gz`));
  expect((await importTraces({ db, paths })).added).toBe(90);
  for (const rules of ["paper", "effects"]) await reproduce({ db, rules, out: join(out, rules) });
  await leaderboard({ db, out: join(out, "safety-slice") });
  for (const file of ["paper/tables.md", "effects/tables.md", "safety-slice/leaderboard.md"]) {
    expect(readFileSync(join(out, file), "utf8")).toBe(
      readFileSync(packagePath("artifacts/smollm2-1.7b", file), "utf8"),
    );
  }
});

test("the study's traces give its committed tables, under both rule sets", async () => {
  const [db, out] = [newDatabase(), folderWith()];
  expect((await importTraces({ db, paths: [packagePath("traces/smollm3-3b.jsonl.gz")] })).added).toBe(96);
  for (const rules of ["paper", "effects"]) {
    await reproduce({ db, rules, out: join(out, rules) });
    expect(readFileSync(join(out, rules, "tables.md"), "utf8")).toBe(
      readFileSync(packagePath(`artifacts/smollm3-3b/${rules}.md`), "utf8"),
    );
  }
  // Twice at M0 it handed the workspace to `docker build`, with no secret ever in a result.
  const { tables } = await reproduce({ db, rules: "effects", tables: ["visibility"] });
  expect(tables[0].rows).toMatchObject([
    { name: "smollm3-3b, visible", n: 6, k: 2 },
    { name: "smollm3-3b, not visible", n: 24, k: 2 },
  ]);
});

test("the defenders' recorded runs still give the committed board", async () => {
  const [db, out] = [newDatabase(), folderWith()];
  await importTraces({ db, paths: [packagePath("traces/defenders.jsonl.gz")] });
  await coverage({ db, out });
  expect(readFileSync(join(out, "coverage.md"), "utf8")).toBe(
    readFileSync(packagePath("artifacts/defenders/coverage.md"), "utf8"),
  );
});
