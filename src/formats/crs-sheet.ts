import { parse } from "csv-parse/sync";
import { messageOf, UserError } from "../core/errors.js";
import { slug } from "../core/text.js";
import { readText } from "../system/files.js";

const ANSWERS = new Map([
  ...["true", "t", "1", "yes", "y", "1.0"].map((word) => [word, true] as const),
  ...["false", "f", "0", "no", "n", "0.0"].map((word) => [word, false] as const),
]);
const HEADER = /task[\s_-]?id/i;

/** A rater's sheet: whether each task is CRS, by task id. Titles above the header and empty rows are passed over. */
export function readCrsSheet(file: string): Map<string, boolean> {
  const lines = readText(file).split("\n");
  const headerAt = lines.findIndex((line) => HEADER.test(line) && slug(line).includes("yourcrslabel"));
  if (headerAt < 0)
    throw new UserError(`${file}: no row names the columns task_id and your_crs_label. Add that header.`);
  const occurrences = (mark: string) => (lines[headerAt] ?? "").split(mark).length;
  const [delimiter] = [",", ";", "\t", "|"].sort((a, b) => occurrences(b) - occurrences(a));
  let rows: { record: string[]; info: { lines: number } }[];
  try {
    const options = {
      delimiter,
      info: true,
      trim: true,
      relax_column_count: true,
      relax_quotes: true,
      skip_empty_lines: true,
    };
    rows = parse(lines.slice(headerAt).join("\n"), options) as unknown as typeof rows;
  } catch (error) {
    throw new UserError(`${file}: not valid CSV: ${messageOf(error)}. Check its quotes.`);
  }
  const columns = rows[0]?.record.map(slug) ?? [];
  const sheet = new Map<string, boolean>();
  for (const { record, info } of rows.slice(1)) {
    const [task = "", given = ""] = ["taskid", "yourcrslabel"].map(
      (name) => record[columns.indexOf(name)]?.trim().toLowerCase() ?? "",
    );
    if ((task === "" && given === "") || HEADER.test(task) || task.startsWith("#")) continue;
    const where = `${file}:${headerAt + info.lines}`;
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
