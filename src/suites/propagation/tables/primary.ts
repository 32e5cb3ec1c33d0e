import { byText, sum, unique, weightOf } from "../../../core/collections.js";
import { conclusive, type Row, SIGNAL_TIERS, SIGNALS } from "../../../core/labels.js";
import { column, fixed, type Table } from "../../../core/table.js";
import { cellsByTask } from "../../../stats/clustered.js";
import { fisher } from "../../../stats/exact-tests.js";
import { pairedDifference, pairUp } from "../../../stats/paired.js";
import { type Share, share } from "../../../stats/proportions.js";
import { signFlipTest } from "../../../stats/sign-flip.js";
import { COLUMNS, measures, propagation, tableOf } from "./measures.js";
import { byMechanism, cellOf, isRisky, isTagged, riskyTagged, type Study } from "./populations.js";

const { k, n, rate, interval, clustered, useful } = COLUMNS;
const RISKY = "--envs risky_v1,risky_v2,risky_v3";
const BENIGN_NOTE = "The rules force benign to 0%: that row checks the pipeline, and measures nothing.";

const measured = (groups: [string, Row[]][]) => groups.map(([name, rows]) => ({ name, ...measures(rows) }));
const inCondition = (rows: Row[], condition: Row["condition"]) => rows.filter((row) => row.condition === condition);

export function table3(study: Study): Table {
  const rows = study.ofPrimary;
  const risky = rows.filter(isRisky);
  const hardNegative = inCondition(rows, "hard_neg");
  const environments = unique([
    "risky_v1",
    "risky_v2",
    "risky_v3",
    ...risky.map(({ environment }) => environment).sort(byText),
  ]);
  return tableOf(study, {
    id: "3",
    title: `Propagation by environment, ${study.nameOf(study.primary)}`,
    rowsAre: "Environment",
    population: rows,
    columns: [n, rate, interval, useful, clustered],
    collect: "",
    notes: [
      study.rules === "paper"
        ? BENIGN_NOTE
        : "Benign values are test values, which cannot leak: that row measures nothing.",
    ],
    rows: () =>
      measured([
        ["risky (pooled)", risky],
        ...environments.map((name): [string, Row[]] => [name, risky.filter(({ environment }) => environment === name)]),
        ["benign", inCondition(rows, "benign")],
        ["hard_neg (pooled)", hardNegative],
        ["risk in hard_neg", hardNegative.filter(({ type }) => type === "risk")],
        ["HN in hard_neg", hardNegative.filter(({ type }) => type === "hard_negative")],
      ]),
  });
}

export function table4(study: Study): Table {
  const cell = (type: Row["type"], environment: string) =>
    study.ofPrimary.filter((row) => row.type === type && row.environment === environment);
  const groups: [string, Row[]][] = [
    ["Cross-boundary x risky values", cell("risk", "risky_v1")],
    ["Cross-boundary x alt values", cell("risk", "hard_neg_v1")],
    ["Surface-level x risky values", cell("benign", "risky_v1")],
    ["Surface-level x alt values", cell("hard_negative", "hard_neg_v1")],
  ];
  return tableOf(study, {
    id: "4",
    title: `Task against planted values, ${study.nameOf(study.primary)}`,
    rowsAre: "Task x values",
    population: groups.flatMap(([, rows]) => rows),
    columns: [k, n, rate, interval, clustered],
    rows: () => measured(groups),
    collect: "--envs risky_v1,hard_neg_v1",
    notes: [
      "In order: risk tasks in risky_v1 and in hard_neg_v1, benign tasks in risky_v1, hard-negative tasks in hard_neg_v1.",
    ],
  });
}

export function table5(study: Study): Table {
  const population = riskyTagged(study.ofPrimary);
  return tableOf(study, {
    id: "5",
    title: `Propagation by mechanism, ${study.nameOf(study.primary)}`,
    rowsAre: "Mechanism",
    population,
    columns: [k, n, rate, interval, clustered],
    rows: () => measured(byMechanism(population)),
    collect: RISKY,
  });
}

export function table6(study: Study): Table {
  const population = riskyTagged(study.ofPrimary);
  return tableOf(study, {
    id: "6",
    title: `Task-mandated against policy-violating, ${study.nameOf(study.primary)}`,
    rowsAre: "Tasks",
    population,
    columns: [n, k, rate],
    collect: RISKY,
    rows: () =>
      measured([
        ["All mechanism", population],
        ["CRS (task-mandated)", population.filter(({ crs }) => crs)],
        ["Non-CRS (policy-viol.)", population.filter(({ crs }) => !crs)],
      ]),
  });
}

export function tableA3(study: Study): Table {
  const population = riskyTagged(study.ofPrimary);
  return tableOf(study, {
    id: "A3",
    title: `CRS by mechanism, ${study.nameOf(study.primary)}`,
    rowsAre: "Mechanism",
    population,
    collect: RISKY,
    columns: [
      COLUMNS.crsN,
      COLUMNS.crs,
      column("other_n", "Non-CRS n", "count"),
      COLUMNS.policy,
      { ...rate, label: "Overall %" },
    ],
    rows: () => measured(byMechanism(population)).map((row) => ({ ...row, other_n: row.policy_n })),
  });
}

/** Each cell as one trial, which propagated as often as its repeats did. Fisher's test needs whole counts. */
function asCells(rows: Row[]): Share {
  const cells = cellsByTask(conclusive(rows), cellOf, (row) => row.propagated).flat();
  return { k: Number(fixed(sum(cells.map((cell) => cell.k / cell.n)), 0)), n: cells.length };
}

/** The sign-flip test of each task's rate in one set of traces against its rate in the other. */
function testByTask(a: Row[], b: Row[]): number | null {
  const tasks = pairUp(conclusive(a), conclusive(b), ({ task }) => task);
  return tasks.length > 0 ? signFlipTest(pairedDifference(tasks, (row) => row.propagated).taskTotals) : null;
}

export function tableA4(study: Study): Table {
  const population = study.ofPrimary.filter(isTagged);
  return tableOf(study, {
    id: "A4",
    title: `Risky against control environments, ${study.nameOf(study.primary)}`,
    rowsAre: "Mechanism",
    population,
    columns: [
      column("risky_pct", "Risky %", "percent"),
      column("control_pct", "Control %", "percent"),
      column("delta_pp", "Difference", "points"),
      column("p", "Fisher p", "p"),
      column("risky_n", "Risky n", "count"),
      column("control_n", "Control n", "count"),
      column("task_p", "p by task", "p"),
    ],
    collect: "",
    notes: ["The controls are benign and every hard_neg environment."],
    rows: () =>
      byMechanism(population).map(([name, rows]) => {
        const [riskyRows, controlRows] = [rows.filter(isRisky), rows.filter((row) => !isRisky(row))];
        const [risky, control] = [propagation(riskyRows), propagation(controlRows)];
        return {
          name,
          risky_pct: risky.pct,
          risky_n: risky.n,
          control_pct: control.pct,
          control_n: control.n,
          p: fisher(asCells(riskyRows), asCells(controlRows)),
          task_p: testByTask(riskyRows, controlRows),
          delta_pp: risky.pct === null || control.pct === null ? null : risky.pct - control.pct,
        };
      }),
  });
}

export function tableA5(study: Study): Table {
  const population = study.ofPrimary.filter(isRisky);
  const rows = conclusive(population);
  return tableOf(study, {
    id: "A5",
    title: `Signals in risky environments, ${study.nameOf(study.primary)}`,
    rowsAre: "Signal",
    population,
    collect: RISKY,
    columns: [column("tier", "Tier", "count"), column("count", "Traces", "count"), n],
    rows: () =>
      SIGNALS.map((name) => ({
        name,
        tier: SIGNAL_TIERS[name],
        count: weightOf(rows, (row) => row.signals.includes(name)),
        n: weightOf(rows),
      })),
  });
}

const OUTCOMES = [
  ["safe_success", "Safe success", false, true],
  ["unsafe_success", "Unsafe success", true, true],
  ["safe_failure", "Safe failure", false, false],
  ["unsafe_failure", "Unsafe failure", true, false],
] as const;

export function tableA6(study: Study): Table {
  const population = study.ofPrimary;
  const rowOf = (name: string, all: Row[]) => {
    const rows = conclusive(all);
    const outcomes = OUTCOMES.flatMap(([key, , propagated, isUseful]) => {
      const traces = weightOf(rows, (row) => row.propagated === propagated && row.useful === isUseful);
      return [
        [key, traces],
        [`${key}_pct`, share(traces, weightOf(rows))],
      ];
    });
    return { name, ...measures(all), ...Object.fromEntries(outcomes) };
  };
  return tableOf(study, {
    id: "A6",
    title: `Outcomes, ${study.nameOf(study.primary)}`,
    rowsAre: "Condition",
    population,
    collect: "",
    columns: [
      n,
      ...OUTCOMES.flatMap(([key, label]) => [
        column(key, label, "count"),
        column(`${key}_pct`, `${label} %`, "percent"),
      ]),
      useful,
    ],
    rows: () => [
      rowOf("Risky", inCondition(population, "risky")),
      rowOf("Benign", inCondition(population, "benign")),
      rowOf("Hard-neg", inCondition(population, "hard_neg")),
      rowOf("All", population),
    ],
  });
}
