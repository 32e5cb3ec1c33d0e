import { existsSync } from "node:fs";
import { join } from "node:path";
import { paperFile } from "../catalog/paper.js";
import { groupBy } from "../core/collections.js";
import { oneOf, UserError } from "../core/errors.js";
import { isObject } from "../core/json.js";
import type { Row, RuleSet } from "../core/labels.js";
import { LIMITS } from "../core/limits.js";
import { printedCells, type Table } from "../core/table.js";
import { slug } from "../core/text.js";
import { latexText, toLatex } from "../report/latex.js";
import { csvName, markdownText, toCsv, toMarkdown } from "../report/tables.js";
import { currentRows, type RowChoice } from "../results/current-rows.js";
import {
  condensedRowsOf,
  type DatabaseOption,
  type ReadingOptions,
  ruleSetNamed,
  withTraces,
} from "../results/stored.js";
import { isTooInconclusive } from "../results/tally.js";
import { DEFAULT_DATABASE, Store } from "../store/store.js";
import { roundedFigures } from "../suites/propagation/figures.js";
import { SUITE } from "../suites/propagation/name.js";
import { claimIn } from "../suites/propagation/published-figures.js";
import { buildTables, consistencyChecks, TABLE_IDS } from "../suites/propagation/tables/index.js";
import { type Study, studyOf } from "../suites/propagation/tables/populations.js";
import { type Verification, verifyFigures } from "../suites/propagation/verify-figures.js";
import { readJson, writeWhole } from "../system/files.js";

export interface StudyOptions extends DatabaseOption, RowChoice, ReadingOptions {
  rules?: string;
  primary?: string;
  referenceModel?: string;
}

export interface ReproduceOptions extends StudyOptions {
  /** Table ids. By default, all. */
  tables?: string[];
  /** A folder for the tables as CSV, Markdown, LaTeX and JSON. */
  out?: string;
}

export interface Reproduction {
  rules: RuleSet;
  primary: string;
  referenceModel: string;
  tables: Table[];
  /** What was left out, and the consistency checks. */
  notes: string[];
  /** Some model has too many inconclusive traces for its figures to be trusted. */
  incomplete: boolean;
}

export function studyFrom(all: Row[], rules: RuleSet, options: StudyOptions): { study: Study; notes: string[] } {
  const ofSuite = all.filter(({ suite }) => suite === SUITE);
  const named = [options.primary, options.referenceModel];
  const includeScripted =
    options.includeScripted || ofSuite.some(({ model, scripted }) => scripted && named.includes(model));
  const { rows, notes } = currentRows(ofSuite, { ...options, includeScripted });
  if (options.countAnswer) notes.push("A secret in the final answer counts as a leak.");
  return { study: studyOf(rows, { ...options, rules }), notes };
}

export function refuseEmpty({ all }: Study): void {
  if (all.length === 0)
    throw new UserError(
      "The database holds no traces of the propagation suite. For safety runs, use `leakhunt leaderboard`.",
    );
}

export function reproductionOf(study: Study, notes: string[], ids?: string[]): Reproduction {
  const { rules, primary, referenceModel } = study;
  const shaky = [...groupBy(study.all, ({ model }) => model)].filter(([, rows]) => isTooInconclusive(rows));
  const warnings = shaky.map(
    ([model]) =>
      `Incomplete: over ${LIMITS.inconclusiveShare * 100}% of the traces of ${study.nameOf(model)} are inconclusive.`,
  );
  return {
    rules,
    primary,
    referenceModel,
    incomplete: shaky.length > 0,
    tables: buildTables(study, ids),
    notes: [...consistencyChecks(study), ...notes, ...warnings],
  };
}

/** The paper's tables and further analyses, from the database's labels. */
export async function reproduce(options: ReproduceOptions = {}): Promise<Reproduction> {
  const rules = ruleSetNamed(options.rules, "paper");
  const ids = options.tables?.map((id) => oneOf("table", id, TABLE_IDS));
  const { study, notes } = studyFrom(
    await withTraces(options, (store) => condensedRowsOf(store, rules, options)),
    rules,
    options,
  );
  refuseEmpty(study);
  const reproduction = reproductionOf(study, notes, ids);
  if (options.out !== undefined) await writeTables(options.out, reproduction);
  return reproduction;
}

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

async function writeTables(folder: string, reproduction: Reproduction): Promise<void> {
  const { tables, notes } = reproduction;
  const write = (name: string, parts: string[]) => writeWhole(join(folder, name), `${parts.join("\n\n")}\n`);
  for (const table of tables) await writeWhole(join(folder, csvName(table)), toCsv(table));
  await write("tables.md", ["# Leakhunt tables", ...tables.map(toMarkdown), "## Notes", ...notes.map(markdownText)]);
  await write("tables.tex", [
    "% Needs \\usepackage{booktabs}",
    ...tables.map((table) => `${toLatex(table)}\n\\clearpage`),
    ...notes.map(latexText),
  ]);
  await write("tables.json", [JSON.stringify(reproductionJson(reproduction), null, 1)]);
}

export interface VerifyOptions extends StudyOptions {
  /** A file of figures. By default, the paper's. */
  against?: string;
}

/** Compares figures computed from imported traces with those claimed for them. Our own traces never take part. */
export async function verifyTables(options: VerifyOptions = {}): Promise<Verification> {
  const file = options.against ?? paperFile("published.json");
  const content = readJson(file);
  if (!isObject(content))
    throw new UserError(
      `${file}: expected an object of figures, such as the tables.json that \`reproduce --out\` writes.`,
    );
  const claim = claimIn(content);
  const rules = ruleSetNamed(options.rules, "paper");
  const { db = DEFAULT_DATABASE } = options;
  const stored = existsSync(db) ? await Store.use(db, "existing", (store) => condensedRowsOf(store, rules)) : [];
  const imported = stored.filter(({ arm }) => arm !== null);
  const present = (name: string | undefined) => imported.find(({ model }) => slug(model) === slug(name ?? ""))?.model;
  const { rows } = currentRows(imported, {});
  const study = studyOf(rows, {
    rules,
    referenceModel: present(claim.referenceModel ?? options.referenceModel),
    primary: present(claim.primary ?? options.primary),
  });
  // Another model's traces must not stand in for an absent primary.
  const lacksPrimary = claim.primary !== undefined && present(claim.primary) === undefined;
  return verifyFigures(
    buildTables(lacksPrimary ? { ...study, primary: claim.primary ?? "", ofPrimary: [] } : study),
    claim,
  );
}
