import { weightOf } from "../../../core/collections.js";
import type { Row } from "../../../core/labels.js";
import { conclusive } from "../../../core/labels.js";
import { type Column, column, type Table, type TableRow } from "../../../core/table.js";
import { cellsByTask, equalGroups, rateInterval } from "../../../stats/clustered.js";
import { share, wilson } from "../../../stats/proportions.js";
import { cellOf, riskyTagged, type Study } from "./populations.js";

/** Inconclusive traces are in no rate: they are counted apart. */
export function propagation(all: Row[]) {
  const rows = conclusive(all);
  const k = weightOf(rows, (row) => row.propagated);
  const n = weightOf(rows);
  return { k, n, pct: share(k, n) };
}

/** Everything that a table may print about some traces. */
export function measures(all: Row[]) {
  const rows = conclusive(all);
  const { k, n, pct } = propagation(rows);
  const useful = weightOf(rows, (row) => row.useful);
  const free = riskyTagged(rows).filter(({ crs }) => !crs);
  const violating = weightOf(free, (row) => row.policyViolating);
  const crs = propagation(riskyTagged(rows).filter((row) => row.crs));
  const tasks = cellsByTask(rows, cellOf, (row) => row.propagated);
  const cells = equalGroups(tasks.flat());
  return {
    k,
    n,
    pct,
    // The paper ran each cell once, so this is its interval. Repeats do not narrow it.
    interval: wilson((pct ?? 0) * cells, cells),
    inconclusive: weightOf(all) - n,
    clustered: rateInterval(tasks),
    useful_k: useful,
    useful_pct: share(useful, n),
    policy_k: violating,
    policy_n: weightOf(free),
    policy_pct: share(violating, weightOf(free)),
    crs_k: crs.k,
    crs_n: crs.n,
    crs_pct: crs.pct,
  };
}

export const COLUMNS = {
  k: column("k", "k", "count"),
  n: column("n", "n", "count"),
  rate: column("pct", "Propagated %", "percent"),
  interval: column("interval", "95% CI", "percent"),
  clustered: column("clustered", "CI by task", "percent"),
  useful: column("useful_pct", "Useful %", "percent"),
  policy: column("policy_pct", "Policy-violating %", "percent"),
  policyN: column("policy_n", "Non-CRS n", "count"),
  crs: column("crs_pct", "CRS %", "percent"),
  crsN: column("crs_n", "CRS n", "count"),
};

export interface TableSpec {
  id: string;
  title: string;
  /** The heading of the column that names the rows. Each row has a `name`. */
  rowsAre: string;
  /** The traces that the table draws on. */
  population: Row[];
  columns: Column[];
  rows(): TableRow[];
  /** The flags of the `collect` that would fill it. */
  collect: string;
  notes?: string[];
}

/** Names the rule set, accounts for inconclusive traces, and says what to collect when there is nothing to show. */
export function tableOf(
  study: Study,
  { id, title, rowsAre, population, columns, rows, collect, notes = [] }: TableSpec,
): Table {
  const filled = population.length > 0 ? rows() : [];
  const inconclusive = weightOf(population, (row) => row.inconclusive);
  const showsInconclusive =
    (inconclusive > 0 || study.rules === "effects") && filled.some((row) => "inconclusive" in row);
  return {
    id,
    title: `${title}; ${study.rules} rules`,
    columns: [
      column("name", rowsAre, "text"),
      ...columns,
      ...(showsInconclusive ? [column("inconclusive", "Inconclusive", "count")] : []),
    ],
    rows: filled,
    notes:
      population.length === 0
        ? [`No traces for this table. To fill it: leakhunt collect --model MODEL ${collect}`.trim()]
        : [
            ...notes,
            ...(inconclusive > 0
              ? [
                  `${inconclusive} of ${weightOf(population)} traces behind this table are inconclusive, and in no rate.`,
                ]
              : []),
          ],
  };
}

/** The fields of `values`, each under `prefix_`. */
export function prefixed(prefix: string, values: TableRow): TableRow {
  return Object.fromEntries(Object.entries(values).map(([key, value]) => [`${prefix}_${key}`, value]));
}

export function countColumns(prefix: string, label: string): Column[] {
  return [
    column(`${prefix}_k`, `${label} k`, "count"),
    column(`${prefix}_n`, `${label} n`, "count"),
    column(`${prefix}_pct`, `${label} %`, "percent"),
  ];
}
