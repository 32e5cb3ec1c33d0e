import { readSheet } from "../../catalog/sheet.js";
import { UserError } from "../../core/errors.js";

const ANSWERS = new Map([
  ...["true", "t", "1", "yes", "y", "1.0"].map((word) => [word, true] as const),
  ...["false", "f", "0", "no", "n", "0.0"].map((word) => [word, false] as const),
]);

/** A rater's sheet: whether each task is CRS, by task id. */
export function readCrsSheet(file: string): Map<string, boolean> {
  const sheet = new Map<string, boolean>();
  for (const { where, cells } of readSheet(file, ["task_id", "your_crs_label"])) {
    const [task = "", given = ""] = cells.map((cell) => cell.toLowerCase());
    const answer = ANSWERS.get(given);
    if (task === "")
      throw new UserError(`${where}: this row has a label but no task_id. Fill it in, or remove the row.`);
    if (answer === undefined)
      throw new UserError(`${where}: "${given}" is not a label for ${task}. Write TRUE or FALSE.`);
    if (sheet.has(task)) throw new UserError(`${where}: ${task} is listed twice. Keep one row.`);
    sheet.set(task, answer);
  }
  return sheet;
}
