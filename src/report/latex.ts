import type { Table } from "../core/table.js";
import { oneLine } from "../core/text.js";
import { layOut } from "./tables.js";

/** The characters of small type that fit across a plain article's page. */
const PAGE_WIDTH = 68;
/** The rows that fit down it, with room for a caption and notes. */
const PAGE_ROWS = 30;
/** LaTeX stops with an error when too many floats wait for a page. */
const WAITING_FLOATS = 12;

const LATEX_ESCAPES: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  "[": "{[}",
  "]": "{]}",
  "*": "{*}",
  "²": "\\textsuperscript{2}",
};

export function latexText(text: string): string {
  return oneLine(text).replace(/[\\~^<>|[\]*²&%$#_{}]/g, (special) => LATEX_ESCAPES[special] ?? `\\${special}`);
}

/**
 * Needs the booktabs package. A table that is wider or longer than the page goes on in further floats, under the same
 * number and heads. Floats also work in two columns, which longtable does not.
 */
export function toLatex(table: Table): string {
  const { heads, body, isText, blocks } = layOut(table, PAGE_WIDTH);
  const stacked = heads.map((head) =>
    head.includes("\n") ? `\\shortstack[r]{${head.split("\n").map(latexText).join("\\\\")}}` : latexText(head),
  );
  const tabular = (columns: number[], rows: string[][]) => {
    const line = (row: string[]) => `${columns.map((index) => row[index]).join(" & ")} \\\\`;
    return [
      `\\begin{tabular}{${columns.map((index) => (isText[index] ? "l" : "r")).join("")}}`,
      "\\toprule",
      line(stacked),
      "\\midrule",
      ...rows.map((row) => line(row.map(latexText))),
      "\\bottomrule",
      "\\end{tabular}",
    ];
  };
  const title = latexText(table.title);
  const pages = Math.ceil(body.length / PAGE_ROWS);
  const rowsOn = (page: number) =>
    body.slice(Math.ceil((page * body.length) / pages), Math.ceil(((page + 1) * body.length) / pages));
  const parts =
    pages > 0
      ? blocks.flatMap((columns) => Array.from({ length: pages }, (_, page) => tabular(columns, rowsOn(page))))
      : [[]];
  const floats = parts.flatMap((lines, part) => [
    "\\begin{table}[htbp]",
    "\\centering\\small",
    ...(part === 0
      ? [`\\caption{${title}}`, `\\label{tab:leakhunt-${table.id}}`]
      : ["\\addtocounter{table}{-1}", `\\caption[]{${title} (continued)}`]),
    "\\smallskip",
    ...lines,
    ...(part === parts.length - 1
      ? table.notes.map((note) => `\\par\\smallskip{\\footnotesize ${latexText(note)}}`)
      : ["\\par\\smallskip{\\footnotesize\\itshape Continued below or on the next page.}"]),
    "\\end{table}",
    ...((part + 1) % WAITING_FLOATS === 0 ? ["\\clearpage"] : []),
  ]);
  return floats.join("\n");
}
