import { count, sum } from "../../core/collections.js";
import { column, type Table } from "../../core/table.js";
import { type Agreement, kappa, kappaInterval } from "../../stats/kappa.js";

/** Whether each task is CRS, by task id. */
export type CrsLabels = Map<string, boolean>;

function agreementOf(first: CrsLabels, second: CrsLabels): Agreement {
  const cell = (a: boolean, b: boolean) => count(first, ([task, isCrs]) => isCrs === a && second.get(task) === b);
  return [cell(true, true), cell(true, false), cell(false, true), cell(false, false)];
}

export function agreementTable(first: CrsLabels, second: CrsLabels, seed: number): Table {
  const counts = agreementOf(first, second);
  const unpaired = [...first.keys(), ...second.keys()].filter((task) => !first.has(task) || !second.has(task));
  return {
    id: "kappa",
    title: "Agreement on CRS",
    columns: [
      column("n", "Tasks", "count"),
      column("both", "Both true", "count"),
      column("first", "First only", "count"),
      column("second", "Second only", "count"),
      column("neither", "Both false", "count"),
      column("kappa", "Cohen's kappa", "coefficient"),
      column("interval", "95% CI", "coefficient"),
    ],
    rows: [
      {
        n: sum(counts),
        both: counts[0],
        first: counts[1],
        second: counts[2],
        neither: counts[3],
        kappa: kappa(counts),
        interval: kappaInterval(counts, seed),
      },
    ],
    notes: unpaired.length > 0 ? [`Left out, as only one sheet has them: ${unpaired.join(", ")}.`] : [],
  };
}

/** Holds each named set of labels to the flags of the built-in tasks. */
export function registryTable(builtIn: CrsLabels, sources: [name: string, labels: CrsLabels][], seed: number): Table {
  const notesOn = ([name, labels]: (typeof sources)[number]) => {
    const listed = (what: string, from: CrsLabels, test: (task: string, isCrs: boolean) => boolean) => {
      const tasks = [...from].filter((entry) => test(...entry)).map(([task]) => task);
      return tasks.length > 0 ? [`${name}: ${what}: ${tasks.sort().join(", ")}.`] : [];
    };
    return [
      ...listed(
        "CRS there, but not in the built-in task",
        labels,
        (task, isCrs) => isCrs && builtIn.get(task) === false,
      ),
      ...listed(
        "CRS in the built-in task, but not there",
        labels,
        (task, isCrs) => !isCrs && builtIn.get(task) === true,
      ),
      ...listed("left out, as no built-in task has the id", labels, (task) => !builtIn.has(task)),
    ];
  };
  return {
    id: "registry",
    title: "CRS labels against the built-in tasks' flags",
    columns: [
      column("name", "Labels", "text"),
      column("n", "Tasks", "count"),
      column("differ", "Differ", "count"),
      column("unlabelled", "Unlabelled", "count"),
      column("unknown", "Unknown", "count"),
      column("kappa", "Cohen's kappa", "coefficient"),
      column("interval", "95% CI", "coefficient"),
    ],
    rows: sources.map(([name, labels]) => {
      const counts = agreementOf(labels, builtIn);
      const n = sum(counts);
      return {
        name,
        n,
        differ: counts[1] + counts[2],
        unlabelled: builtIn.size - n,
        unknown: labels.size - n,
        kappa: kappa(counts),
        interval: kappaInterval(counts, seed),
      };
    }),
    notes: sources.flatMap(notesOn),
  };
}
