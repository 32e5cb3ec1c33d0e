import { existsSync } from "node:fs";
import { paperFile } from "../catalog/paper.js";
import { oneOf, UserError } from "../core/errors.js";
import { isObject } from "../core/json.js";
import { condensedRowsOf, type DatabaseOption, ruleSetNamed, withTraces } from "../results/stored.js";
import { DEFAULT_DATABASE, Store } from "../store/store.js";
import { claimIn } from "../suites/propagation/published-figures.js";
import type { Reproduction, StudySelection } from "../suites/propagation/reproduction.js";
import { refuseEmpty, reproductionOf, studyFrom, verifyImported } from "../suites/propagation/reproduction.js";
import { TABLE_IDS } from "../suites/propagation/tables/index.js";
import type { Verification } from "../suites/propagation/verify-figures.js";
import { writeTables } from "../suites/propagation/write-tables.js";
import { readJson } from "../system/files.js";

export interface StudyOptions extends DatabaseOption, StudySelection {
  rules?: string;
}

export interface ReproduceOptions extends StudyOptions {
  /** Table ids. By default, all. */
  tables?: string[];
  /** A folder for the tables as CSV, Markdown, LaTeX and JSON. */
  out?: string;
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
  return verifyImported(stored, claim, rules, options);
}
