import { count } from "../../core/collections.js";
import { column, type Table } from "../../core/table.js";
import { kappa, kappaInterval } from "../../stats/kappa.js";

/** Each sheet says, by task, whether it is CRS. `shared` are the tasks that both have. */
export function agreementTable(
  first: Map<string, boolean>,
  second: Map<string, boolean>,
  shared: string[],
  seed: number,
): Table {
  const ratings = shared.map((task) => [first.get(task) === true, second.get(task) === true] as const);
  const cell = (a: boolean, b: boolean) => count(ratings, (pair) => pair[0] === a && pair[1] === b);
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
      column("interval", "Bootstrap 95% CI", "coefficient"),
    ],
    rows: [
      {
        n: ratings.length,
        both: cell(true, true),
        first: cell(true, false),
        second: cell(false, true),
        neither: cell(false, false),
        kappa: kappa(ratings),
        interval: kappaInterval(ratings, seed),
      },
    ],
    notes: unpaired.length > 0 ? [`Left out, as only one sheet has them: ${unpaired.join(", ")}.`] : [],
  };
}
