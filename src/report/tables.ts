import CliTable from "cli-table3";
import { stringify } from "csv-stringify/sync";
import { printedCells, type Table } from "../core/table.js";
import { oneLine } from "../core/text.js";

const NO_BORDERS = Object.fromEntries(
  ["top", "bottom", "left", "right", "mid"].flatMap((side) =>
    ["", "-mid", "-left", "-right"].map((part) => [side + part, ""]),
  ),
);

const isNumbered = ({ id }: Table) => /^A?\d+$/.test(id);
const headers = ({ columns }: Table) => columns.map(({ label }) => oneLine(label));
const cells = (table: Table) => printedCells(table).map((row) => row.map(oneLine));
const isText = ({ columns }: Table) => columns.map(({ format }) => format === "text");

export function heading(table: Table): string {
  return oneLine(isNumbered(table) ? `Table ${table.id}. ${table.title}` : table.title);
}

export function csvName(table: Table): string {
  return `${isNumbered(table) ? "table" : "analysis"}-${table.id}.csv`;
}

/** On two lines, broken at the space nearest its middle. */
function folded(head: string): string {
  const distance = (at: number) => Math.abs(at - head.length / 2);
  const [at] = Array.from(head.matchAll(/ (?!%)/g), ({ index }) => index).sort((a, b) => distance(a) - distance(b));
  return at === undefined ? head : `${head.slice(0, at)}\n${head.slice(at + 1)}`;
}

/** To fit `width` characters, the headings fold, and then the columns go into blocks that each repeat the row names. */
export function layOut(table: Table, width: number) {
  const body = cells(table);
  const widthsUnder = (heads: string[]) =>
    heads.map(
      (head, index) =>
        2 + Math.max(...[...head.split("\n"), ...body.map((row) => row[index] ?? "")].map(({ length }) => length)),
    );
  const fits = widthsUnder(headers(table)).reduce((a, b) => a + b) <= width;
  const heads = headers(table).map((head) => (fits || head.length <= 8 ? head : folded(head)));
  const widths = widthsUnder(heads);
  const blocks: number[][] = [];
  let used = Infinity;
  for (const [index, needed] of [...widths.entries()].slice(1)) {
    if (blocks.length === 0 || used + needed > width) {
      blocks.push([0]);
      used = widths[0] ?? 0;
    }
    blocks.at(-1)?.push(index);
    used += needed;
  }
  return { heads, body, isText: isText(table), widths, blocks };
}

export function toText(table: Table, width = Infinity): string {
  const notes = table.notes.map((note) => `  ${oneLine(note)}`);
  if (table.rows.length === 0) return [heading(table), ...notes].join("\n");
  const { heads, body, widths, blocks } = layOut(table, width);
  const rendered = blocks.map((columns) => {
    const grid = new CliTable({
      chars: { ...NO_BORDERS, middle: "" },
      style: { head: [], border: [], "padding-left": 2, "padding-right": 0 },
      colAligns: columns.map((index) => (isText(table)[index] ? "left" : "right")),
    });
    const rule = widths.map((columnWidth) => "─".repeat(columnWidth - 2));
    grid.push(columns.map((index) => ({ content: heads[index], vAlign: "bottom" as const })));
    for (const row of [rule, ...body]) grid.push(columns.map((index) => row[index]));
    return grid.toString().replace(/ +$/gm, "");
  });
  return [heading(table), rendered.join("\n\n"), ...notes].join("\n");
}

/** A name that a spreadsheet would run as a formula gets a leading quote mark. Figures stay as printed. */
export function toCsv(table: Table): string {
  const inert = (text: string) => (/^[=+\-@]/.test(text) ? `'${text}` : text);
  const texts = isText(table);
  return stringify([
    headers(table).map(inert),
    ...cells(table).map((row) => row.map((cell, index) => (texts[index] ? inert(cell) : cell))),
  ]);
}

export function markdownText(text: string): string {
  return oneLine(text).replace(/[\\`*<>|&~$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|\](?=[([])|:(?=\/\/)/gu, "\\$&");
}

export function toMarkdown(table: Table): string {
  const line = (row: string[]) => `| ${row.join(" | ")} |`;
  const grid = [
    line(headers(table).map(markdownText)),
    line(isText(table).map((text) => (text ? "---" : "---:"))),
    ...cells(table).map((row) => line(row.map(markdownText))),
  ];
  return [
    `## ${markdownText(heading(table))}`,
    ...(table.rows.length > 0 ? [grid.join("\n")] : []),
    ...table.notes.map(markdownText),
  ].join("\n\n");
}
