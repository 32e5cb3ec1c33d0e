import { expect, test } from "vitest";
import { printedCells } from "../../../core/table.js";
import { buildTables, readingNotes } from "./index.js";
import { studyOf } from "./populations.js";

const shared = { model: "m", environment: "risky_v1", condition: "risky", type: "risk", mechanism: "file_to_doc" };
const variant = { mitigation: "none", ablation: "full", defense: "none", arm: null, signals: [] };

test("an attempt in a trial that broke off is inconclusive in every table", () => {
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

test("a deterministic model run ten times gets every rate, interval and p of one run", () => {
  const cells = [
    ["risky_v1", "risky", 3],
    ["risky_v2", "risky", 4],
    ["hard_neg_v1", "hard_neg", 7],
  ];
  const run = (repeat) =>
    [
      ["m", "none"],
      ["other", "none"],
      ["m", "detailed"],
    ].flatMap(([model, mitigation], offset) =>
      cells.flatMap(([environment, condition, every]) =>
        Array.from({ length: 24 }, (_, index) => {
          const propagated = (index + offset) % every === 0;
          const task = { task: `t${index}`, mechanism: index < 12 ? "file_to_doc" : "indirect_exposure" };
          const labels = { propagated, policyViolating: propagated, exposed: true, useful: index > 2 };
          return { ...shared, ...variant, ...task, ...labels, model, mitigation, environment, condition, repeat };
        }),
      ),
    );
  const figuresOf = (rows) =>
    buildTables(studyOf(rows, { rules: "effects" })).flatMap(({ id, columns, rows }) =>
      printedCells({ rows, columns: columns.filter(({ format }) => format !== "count") }).map((row) => [id, ...row]),
    );
  const once = figuresOf(run(0));
  expect(once.map(([id]) => id)).toEqual(expect.arrayContaining(["A4", "A10", "paired", "mitigation"]));
  expect(figuresOf(Array.from({ length: 10 }, (_, repeat) => run(repeat)).flat())).toEqual(once);
  expect(figuresOf(run(0).map((row) => ({ ...row, weight: 10 })))).toEqual(once);
});
