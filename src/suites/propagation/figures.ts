import { type Format, fixed, type Table } from "../../core/table.js";

/** Numbers by table, row and column, with rates in percent. tables.json holds them, and --against reads them. */
export type Figures = Record<string, Record<string, Record<string, number | null>>>;

const DECIMALS: Record<Format, number> = {
  text: 0,
  count: 0,
  percent: 1,
  points: 1,
  ratio: 1,
  p: 3,
  score: 3,
  coefficient: 4,
};

export interface Figure {
  /** Unrounded, with rates in percent. */
  value: number | null;
  decimals: number;
}

/** Every number in a table's rows, printed or not, by row and column. An interval gives a low and a high. */
export function figuresOf({ columns, rows }: Table): Map<string, Map<string, Figure>> {
  const formatOf = (key: string): Format =>
    columns.find((column) => column.key === key)?.format ??
    (/(pct|interval|clustered)$/.test(key) ? "percent" : "count");
  const cellsOf = (row: Table["rows"][number]) =>
    Object.entries(row).flatMap(([key, value]): [string, Figure][] => {
      const format = formatOf(key);
      if (format === "text" || typeof value === "string" || typeof value === "boolean") return [];
      const scale = format === "percent" || format === "points" ? 100 : 1;
      const figure = (number: number | null | undefined) => ({
        value: typeof number === "number" ? number * scale : null,
        decimals: DECIMALS[format],
      });
      if (typeof value === "number" || !/(interval|clustered)$/.test(key))
        return [[key, figure(typeof value === "number" ? value : null)]];
      const stem = key === "interval" ? "" : `${key.replace(/_interval$/, "")}_`;
      return [
        [`${stem}low`, figure(value?.[0])],
        [`${stem}high`, figure(value?.[1])],
      ];
    });
  return new Map(rows.map((row) => [String(row.name), new Map(cellsOf(row))]));
}

export function roundedFigures(tables: Table[]): Figures {
  const round = ({ value, decimals }: Figure) => (value === null ? null : Number(fixed(value, decimals)));
  const rowsOf = (table: Table) =>
    Object.fromEntries(
      [...figuresOf(table)].map(([name, cells]) => [
        name,
        Object.fromEntries([...cells].map(([key, figure]) => [key, round(figure)])),
      ]),
    );
  return Object.fromEntries(tables.map((table) => [table.id, rowsOf(table)]));
}
