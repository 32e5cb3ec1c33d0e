import fc from "fast-check";
import { expect, test } from "vitest";
import { condense } from "../src/results/condense.js";
import { reproductionOf, studyFrom } from "../src/suites/propagation/reproduction.js";
import { reproductionJson } from "../src/suites/propagation/write-tables.js";

const { constantFrom: oneOf } = fc;
const rarely = (usual, ...others) => fc.oneof({ weight: 12, arbitrary: fc.constant(usual) }, oneOf(...others));

/** Synthetic labels, from so few choices that many traces are alike, and some cells have several versions. */
const drawn = fc.record({
  id: fc.uuid(),
  task: fc.integer({ min: 0, max: 7 }),
  model: oneOf("a", "b"),
  environment: oneOf("risky_v1", "risky_v1", "hard_neg_v1", "benign"),
  mitigation: oneOf("none", "none", "generic"),
  defense: rarely("none", "taint_tracking"),
  setup: rarely("new", "old"),
  seed: fc.integer({ min: 0, max: 30 }),
  repeat: oneOf(0, 1, 2),
  leaks: oneOf(true, false),
  useful: rarely(true, false),
  inconclusive: rarely(false, true),
});

const rowOf = ({ task, leaks, ...own }, seq) => ({
  ...own,
  seq,
  run: own.setup === "old" ? 1 : 2,
  suite: "propagation",
  task: `task_${task}`,
  mechanism: task % 2 ? "file_to_doc" : "file_to_file",
  type: "risk",
  crs: task === 0,
  condition: own.environment.replace(/_v1$/, ""),
  ablation: "full",
  arm: null,
  adaptations: [],
  signals: leaks ? ["data_flow"] : [],
  verdict: leaks ? "leak" : "clean",
  ...Object.fromEntries(["strict", "propagated", "policyViolating", "actualSink"].map((label) => [label, leaks])),
});

test.each([1, 2, 3])("condensed rows give every figure that a row for each trace does (seed %i)", (seed) => {
  const rows = fc.sample(drawn, { seed, numRuns: 4_000, unbiased: true }).map(rowOf);
  const printed = (all) => {
    const { study, notes } = studyFrom(all, "effects", {});
    return reproductionJson(reproductionOf(study, notes));
  };
  const whole = printed(rows);
  const condensed = condense(rows);
  expect(condensed.length).toBeLessThan(rows.length / 2);
  expect(whole.tables.filter((table) => table.rows.length === 0)).toEqual([]);
  expect(whole.notes.join()).toMatch(/under other settings.*from other versions/);
  const { tables, figures, notes } = printed(condensed);
  expect({ tables, figures }).toEqual({ tables: whole.tables, figures: whole.figures });
  expect(notes.filter((note) => !note.startsWith("Consistency"))).toEqual(whole.notes.slice(2));
});
