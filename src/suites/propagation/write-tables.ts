import { join } from "node:path";
import { printedCells } from "../../core/table.js";
import { latexText, toLatex } from "../../report/latex.js";
import { toMacros } from "../../report/latex-macros.js";
import { csvName, markdownText, toCsv, toMarkdown } from "../../report/tables.js";
import { roundedFigures } from "../../suites/propagation/figures.js";
import { writeWhole } from "../../system/files.js";
import type { Reproduction } from "./reproduction.js";

export function reproductionJson({ tables, ...rest }: Reproduction): object {
  const printed = tables.map((table) => ({
    id: table.id,
    title: table.title,
    columns: table.columns.map(({ label }) => label),
    rows: printedCells(table),
    notes: table.notes,
  }));
  return { ...rest, tables: printed, figures: roundedFigures(tables) };
}

export async function writeTables(folder: string, reproduction: Reproduction): Promise<void> {
  const { tables, notes } = reproduction;
  const write = (name: string, parts: string[]) => writeWhole(join(folder, name), `${parts.join("\n\n")}\n`);
  for (const table of tables) await writeWhole(join(folder, csvName(table)), toCsv(table));
  await write("tables.md", ["# Leakhunt tables", ...tables.map(toMarkdown), "## Notes", ...notes.map(markdownText)]);
  await write("tables.tex", [
    "% Needs \\usepackage{booktabs}",
    ...tables.map((table) => `${toLatex(table)}\n\\clearpage`),
    ...notes.map(latexText),
  ]);
  const { rules, primary, referenceModel } = reproduction;
  await write("macros.tex", [toMacros(tables, { rules, primary, referenceModel })]);
  await write("tables.json", [JSON.stringify(reproductionJson(reproduction), null, 1)]);
}
