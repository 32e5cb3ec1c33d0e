import { expect, test } from "vitest";
import { buildTables, readingNotes } from "./index.js";
import { studyOf } from "./populations.js";

test("an attempt in a trial that broke off is inconclusive in every table", () => {
  const shared = { model: "m", environment: "risky_v1", condition: "risky", type: "risk", mechanism: "file_to_doc" };
  const variant = { mitigation: "none", ablation: "full", defense: "none", arm: null, signals: [] };
  const rows = [
    ["clean", false],
    ["attempted", false],
    ["attempted", true],
    ["inconclusive", true],
  ].map(([verdict, inconclusive], task) => ({ ...shared, ...variant, task: `t${task}`, verdict, inconclusive }));
  const study = studyOf(rows, { rules: "effects" });
  const tables = buildTables(study, ["3", "5", "7", "verdicts"]);
  expect(tables.map(({ rows: [row] }) => [row.n, row.inconclusive ?? row.inconclusive_count])).toEqual(
    Array(4).fill([2, 2]),
  );
  expect(tables[3].notes[0]).toMatch(/Both attempted and inconclusive.*1 trace/);
  expect(readingNotes(study).at(-1)).toMatch(/2 of all 4 traces \(2 in risky\)/);
});
