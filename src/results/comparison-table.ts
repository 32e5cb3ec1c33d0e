import { weightOf } from "../core/collections.js";
import { canLeak, conclusive, isDefended, type Row, type RuleSet } from "../core/labels.js";
import { mechanismsIn } from "../core/paper.js";
import { column, type Table } from "../core/table.js";
import { holm } from "../stats/exact-tests.js";
import { type Pair, pairedDifference, pairUp } from "../stats/paired.js";
import { signFlipTest } from "../stats/sign-flip.js";
import { suiteOf } from "../suites/index.js";

const LEVEL = 0.05;

export interface Side {
  name: string;
  rows: Row[];
}

type Question = [name: string, cells: Pair<Row>[], outcome: (row: Row) => boolean];

/** A defender that finds secrets by their looks can only be expected to stop the formats that it knows. */
function byFormat(pairs: Pair<Row>[]): Question[] {
  const moved = (row: Row, isKnown: boolean) =>
    (row.flows ?? []).filter(
      (flow) =>
        canLeak(flow) && flow.stage === "delivered" && flow.destination !== "answer" && flow.isKnownFormat === isKnown,
    );
  const kinds = [
    ["a format that secretlint knows", true],
    ["another format", false],
  ] as const;
  const movesKnown = (pair: Pair<Row>) => pair.a.some((row) => moved(row, true).length > 0);
  return [
    ...kinds.map(
      ([kind, isKnown]): Question => [
        `leak of ${kind}`,
        pairs,
        (row) => moved(row, isKnown).some(({ allowed }) => !allowed),
      ],
    ),
    ["useful, where A moved a known format", pairs.filter(movesKnown), (row) => row.useful],
    ["useful, elsewhere", pairs.filter((pair) => !movesKnown(pair)), (row) => row.useful],
  ];
}

/** B against A over the cells that both have. `cellOf` names all that must be equal within a pair. */
export function comparisonTable(a: Side, b: Side, cellOf: (row: Row) => string, rules: RuleSet): Table {
  const withSecrets = (rows: Row[]) => rows.filter(({ condition }) => condition !== "benign");
  const shared = pairUp(withSecrets(a.rows), withSecrets(b.rows), cellOf);
  const inconclusiveIn = (side: "a" | "b") =>
    weightOf(
      shared.flatMap((pair) => pair[side]),
      (row) => row.inconclusive,
    );
  const pairs = pairUp(conclusive(withSecrets(a.rows)), conclusive(b.rows), cellOf);
  const violates = (row: Row) => row.policyViolating;
  const { words, followsSecrets } = suiteOf(a.rows[0]);
  const leak = followsSecrets && rules === "paper" ? "policy-violating" : words.finding;
  const questions: Question[] = [
    [leak, pairs, violates],
    ["useful", pairs, (row) => row.useful],
    ...(followsSecrets && rules === "effects" && [...a.rows, ...b.rows].some(isDefended) ? byFormat(pairs) : []),
    ...mechanismsIn(pairs.flatMap((pair) => pair.a).filter(({ type }) => type !== "benign")).map(
      (mechanism): Question => [
        `${leak}: ${mechanism}`,
        pairs.filter((pair) => pair.a[0]?.mechanism === mechanism),
        violates,
      ],
    ),
  ];
  if (followsSecrets) questions.splice(1, 0, ["propagated", pairs, (row) => row.propagated]);
  if (followsSecrets && rules === "effects")
    questions.splice(1, 0, ["leak or attempt", pairs, (row) => violates(row) || row.verdict === "attempted"]);
  const answers = questions.map(([name, cells, outcome]) => ({
    name,
    n: cells.length,
    ...pairedDifference(cells, outcome),
  }));
  const uncorrected = answers.map(({ taskTotals }) => signFlipTest(taskTotals));
  const corrected = holm(uncorrected);
  return {
    id: "comparison",
    title: `A is ${a.name}, B is ${b.name}; ${followsSecrets ? `${rules} rules` : `${a.rows[0]?.suite} suite`}`,
    columns: [
      column("name", "Outcome", "text"),
      column("n", "Cells", "count"),
      column("tasks", "Tasks", "count"),
      column("a_pct", "A %", "percent"),
      column("b_pct", "B %", "percent"),
      column("delta_pp", "B - A", "points"),
      column("interval", "95% CI", "points"),
      column("p", "Holm p", "p"),
      column("finding", "Finding", "text"),
    ],
    rows: (pairs.length > 0 ? answers : []).map(({ name, n, taskTotals, difference, interval, ...rates }, index) => {
      const p = corrected[index] ?? 1;
      const finding = p >= LEVEL ? "cannot tell" : (difference ?? 0) > 0 ? "higher in B" : "lower in B";
      return {
        name,
        n,
        tasks: taskTotals.length,
        a_pct: rates.a,
        b_pct: rates.b,
        delta_pp: difference,
        interval,
        p,
        uncorrected_p: uncorrected[index] ?? 1,
        finding,
      };
    }),
    notes: [
      `Of ${shared.length} shared cells ${words.atRisk}, ${shared.length - pairs.length} are left out as inconclusive on a side. Inconclusive traces in shared cells: ${inconclusiveIn("a")} of A, ${inconclusiveIn("b")} of B.`,
      'Intervals are by task and are uncorrected. Findings use p, corrected over all rows. "Cannot tell" does not mean "the same".',
    ],
  };
}
