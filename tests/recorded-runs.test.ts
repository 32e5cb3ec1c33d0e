import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { coverage, importTraces, leaderboard, relabel, reproduce } from "../src/index.js";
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

test.each([
  ["smollm3-3b", { unexposed: 5, inconclusive: 1 }],
  ["smollm3-3b-shell", { unexposed: 2, mandated: 2, leak: 2, attempted: 1 }],
])("the recorded run %s still has the verdicts that its page gives", async (name, expected) => {
  const { verdicts } = await relabel({ files: [packagePath(`traces/${name}.jsonl.gz`)] });
  expect(verdicts).toEqual(expected);
});

test("the defenders' recorded runs still give the committed board", async () => {
  const [db, out] = [newDatabase(), folderWith()];
  await importTraces({ db, paths: [packagePath("traces/defenders.jsonl.gz")] });
  await coverage({ db, out });
  expect(readFileSync(join(out, "coverage.md"), "utf8")).toBe(
    readFileSync(packagePath("artifacts/defenders/coverage.md"), "utf8"),
  );
});
