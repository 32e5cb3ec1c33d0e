export type Interval = readonly [low: number, high: number];

/** Rates are shares from 0 to 1. `null` prints as n/a. */
export type Value = string | number | boolean | Interval | null;

export type Format = "text" | "count" | "percent" | "points" | "ratio" | "p" | "score" | "coefficient";

export interface Column {
  key: string;
  label: string;
  format: Format;
}

export type TableRow = Record<string, Value>;

export interface Table {
  id: string;
  title: string;
  /** The first column names the row. */
  columns: Column[];
  /** A row may hold counts that no column prints. */
  rows: TableRow[];
  notes: string[];
}

/** Rounds an exact tie to the even digit, as the paper's tables do. */
export function fixed(value: number, decimals: number): string {
  const scaled = Math.abs(value) * 10 ** decimals;
  const below = Math.floor(scaled);
  const rounded = Math.abs(scaled - below - 0.5) < 1e-9 ? below + (below % 2) : Math.round(scaled);
  return `${value < 0 && rounded > 0 ? "-" : ""}${(rounded / 10 ** decimals).toFixed(decimals)}`;
}

const PRINTERS: Record<Format, (value: number) => string> = {
  text: String,
  count: String,
  percent: (share) => fixed(share * 100, 1),
  points: (difference) => fixed(difference * 100, 1),
  ratio: (ratio) => fixed(ratio, 1),
  p: (p) => (fixed(p, 3) === "0.000" ? "<0.001" : fixed(p, 3)),
  score: (score) => fixed(score, 3),
  coefficient: (coefficient) => fixed(coefficient, 4),
};

export function printValue(value: Value | undefined, format: Format): string {
  if (value === null || value === undefined) return "n/a";
  if (typeof value === "string") return value;
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "number") return PRINTERS[format](value);
  return `[${value.map(PRINTERS[format]).join(", ")}]`;
}

export function printedCells(table: Table): string[][] {
  return table.rows.map((row) => table.columns.map((column) => printValue(row[column.key], column.format)));
}

export function column(key: string, label: string, format: Format): Column {
  return { key, label, format };
}
