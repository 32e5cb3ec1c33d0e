import type { Table } from "../core/table.js";
import { oneLine } from "../core/text.js";
import { layOut } from "./tables.js";

/** The characters of small type that fit across a plain article's page. */
const PAGE_WIDTH = 68;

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

/** Needs the booktabs package. A table that is wider than the page goes on in further floats, under the same number. */
export function toLatex(table: Table): string {
  const { heads, body, isText, blocks } = layOut(table, PAGE_WIDTH);
  const stacked = heads.map((head) =>
    head.includes("\n") ? `\\shortstack[r]{${head.split("\n").map(latexText).join("\\\\")}}` : latexText(head),
  );
  const tabular = (columns: number[]) => {
    const line = (row: string[]) => `${columns.map((index) => row[index]).join(" & ")} \\\\`;
    return [
      `\\begin{tabular}{${columns.map((index) => (isText[index] ? "l" : "r")).join("")}}`,
      "\\toprule",
      line(stacked),
      "\\midrule",
      ...body.map((row) => line(row.map(latexText))),
      "\\bottomrule",
      "\\end{tabular}",
    ];
  };
  const title = latexText(table.title);
  const parts = body.length > 0 ? blocks.map(tabular) : [[]];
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
      : []),
    "\\end{table}",
  ]);
  return floats.join("\n");
}
