import { parse } from "csv-parse/sync";
import { messageOf, UserError } from "../core/errors.js";
import { isObject } from "../core/json.js";
import { slug } from "../core/text.js";
import { readJson, readText } from "../system/files.js";

export interface SheetRow {
  /** Its file and line. */
  where: string;
  /** In the order that the columns were asked for. */
  cells: string[];
}

/** The named fields of a JSON list of objects, or columns of a CSV file. */
export function readRows(file: string, names: string[]): SheetRow[] {
  if (!/\.json$/i.test(file)) return readSheet(file, names);
  const list = readJson(file);
  if (!Array.isArray(list) || !list.every(isObject))
    throw new UserError(`${file}: expected a list of objects, each with ${names.join(", ")}.`);
  return list.map((entry, index) => ({
    where: `${file}: entry ${index + 1}`,
    cells: names.map((name) => String(entry[name] ?? "").trim()),
  }));
}

/** The named columns of a CSV file as a spreadsheet saves it. Titles, comments and empty rows are passed over. */
export function readSheet(file: string, names: string[]): SheetRow[] {
  const lines = readText(file).split("\n");
  const isHeader = (cells: string[]) => names.every((name) => cells.map(slug).includes(slug(name)));
  const headerAt = lines.findIndex((line) => isHeader(line.split(/[,;\t|]/)));
  if (headerAt < 0) throw new UserError(`${file}: no row names the columns ${names.join(", ")}. Add that header.`);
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
  return rows
    .filter(({ record }) => !isHeader(record) && !record[0]?.startsWith("#"))
    .map(({ record, info }) => ({
      where: `${file}:${headerAt + info.lines}`,
      cells: names.map((name) => record[columns.indexOf(slug(name))]?.trim() ?? ""),
    }))
    .filter(({ cells }) => cells.some(Boolean));
}
