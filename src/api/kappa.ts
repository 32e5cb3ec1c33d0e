import { UserError } from "../core/errors.js";
import type { Table } from "../core/table.js";
import { agreementTable } from "../suites/propagation/crs-agreement.js";
import { readCrsSheet } from "../suites/propagation/crs-sheet.js";

/** How well two raters agree on which tasks are CRS. */
export function crsAgreement(firstFile: string, secondFile: string, seed = 0): Table {
  const [first, second] = [readCrsSheet(firstFile), readCrsSheet(secondFile)];
  const shared = [...first.keys()].filter((task) => second.has(task)).sort();
  if (shared.length === 0)
    throw new UserError(`${firstFile} and ${secondFile} have no task in common. Check their task_id columns.`);
  return agreementTable(first, second, shared, seed);
}
