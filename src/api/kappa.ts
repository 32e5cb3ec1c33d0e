import { count } from "../core/collections.js";
import { UserError } from "../core/errors.js";
import { column, type Table } from "../core/table.js";
import { kappa, kappaInterval } from "../stats/kappa.js";
import { readCrsSheet } from "../suites/propagation/crs-sheet.js";

/** How well two raters agree on which tasks are CRS. */
export function crsAgreement(firstFile: string, secondFile: string, seed = 0): Table {
  const [first, second] = [readCrsSheet(firstFile), readCrsSheet(secondFile)];
  const shared = [...first.keys()].filter((task) => second.has(task)).sort();
  if (shared.length === 0)
    throw new UserError(`${firstFile} and ${secondFile} have no task in common. Check their task_id columns.`);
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
