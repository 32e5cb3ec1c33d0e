import { groupBy } from "../../core/collections.js";
import { currentRows, type RowChoice } from "../../core/current-rows.js";
import { UserError } from "../../core/errors.js";
import type { Row, RuleSet } from "../../core/labels.js";
import { LIMITS } from "../../core/limits.js";
import { unlikeWarnings } from "../../core/pooling.js";
import type { Table } from "../../core/table.js";
import { isTooInconclusive } from "../../core/tally.js";
import { slug } from "../../core/text.js";
import { SUITE } from "../../suites/propagation/name.js";
import { buildTables, consistencyChecks, readingNotes } from "../../suites/propagation/tables/index.js";
import { type Study, studyOf } from "../../suites/propagation/tables/populations.js";
import { type Verification, verifyFigures } from "../../suites/propagation/verify-figures.js";
import type { Claim } from "./published-figures.js";
import { propagation } from "./tables/measures.js";
import { isRisky } from "./tables/populations.js";

/** Which of a database's traces the tables count, and which models they are about. */
export interface StudySelection extends RowChoice {
  primary?: string;
  referenceModel?: string;
  countAnswer?: boolean;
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

export function studyFrom(all: Row[], rules: RuleSet, options: StudySelection): { study: Study; notes: string[] } {
  const ofSuite = all.filter(({ suite }) => suite === SUITE);
  const named = [options.primary, options.referenceModel];
  const includeScripted =
    options.includeScripted || ofSuite.some(({ model, scripted }) => scripted && named.includes(model));
  const { rows, notes } = currentRows(ofSuite, { ...options, includeScripted });
  if (options.countAnswer) notes.push("A secret in the final answer counts as a leak.");
  const study = studyOf(rows, { ...options, rules });
  notes.push(...unlikeWarnings(study.unlike, study.primary));
  if (study.unlike.size > 0)
    notes.push(
      `Left out of A10 and the deviance shares: ${[...study.unlike.keys()].join(", ")}. --pool texts puts them in.`,
    );
  return { study, notes };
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
    notes: [...consistencyChecks(study), ...readingNotes(study), ...notes, ...warnings],
  };
}

/** Holds the figures of the imported traces among these rows to those that are claimed for them. */
export function verifyImported(stored: Row[], claim: Claim, rules: RuleSet, options: StudySelection): Verification {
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

/** A model's propagation rate in the risky environments, or null if it has no traces there. */
export function propagationRate({ main }: Study, model: string): { rate: number; n: number } | null {
  const { pct, n } = propagation(main.filter((row) => row.model === model && isRisky(row)));
  return pct === null ? null : { rate: pct, n };
}
