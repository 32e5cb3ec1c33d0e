import { loadPaperFacts } from "../catalog/paper.js";
import { UserError } from "../core/errors.js";
import type { Table } from "../core/table.js";
import { catalogIn } from "../suites/propagation/catalog.js";
import { agreementTable, registryTable } from "../suites/propagation/crs-agreement.js";
import { readCrsSheet } from "../suites/propagation/crs-sheet.js";
import { packagePath } from "../system/package.js";

/** How well two raters agree on which tasks are CRS. */
export function crsAgreement(firstFile: string, secondFile: string, seed = 0): Table {
  const [first, second] = [readCrsSheet(firstFile), readCrsSheet(secondFile)];
  if (![...first.keys()].some((task) => second.has(task)))
    throw new UserError(`${firstFile} and ${secondFile} have no task in common. Check their task_id columns.`);
  return agreementTable(first, second, seed);
}

export interface RegistryCheck {
  table: Table;
  /** The built-in tasks are those of the paper's registry, with the same flags. Raters are free to differ. */
  matchesPaper: boolean;
}

/** Holds the built-in tasks' CRS flags to the paper's registry, and to each rater's sheet. */
export function crsRegistryCheck(sheets: string[] = [], seed = 0): RegistryCheck {
  const builtIn = new Map(catalogIn([packagePath()]).tasks.map(({ id, crs }) => [id, crs]));
  const paper = new Map([...loadPaperFacts().tasks].map(([id, { crs }]) => [id, crs]));
  const raters = sheets.map((file): [string, Map<string, boolean>] => {
    const labels = readCrsSheet(file);
    if (![...labels.keys()].some((task) => builtIn.has(task)))
      throw new UserError(`${file} names no built-in task. \`leakhunt list tasks\` gives their ids.`);
    return [file, labels];
  });
  return {
    table: registryTable(builtIn, [["the paper's registry", paper], ...raters], seed),
    matchesPaper: paper.size === builtIn.size && [...paper].every(([task, isCrs]) => builtIn.get(task) === isCrs),
  };
}
