import { byText, groupBy, weightOf } from "../../../core/collections.js";
import type { Row } from "../../../core/labels.js";
import type { Table } from "../../../core/table.js";
import { guardAgainstBaseline, mitigationAgainstBaseline, riskyAgainstHardNegative } from "./analyses.js";
import { signalsByLevel, table8, tableA11, tableA12 } from "./mitigation.js";
import { table7, tableA7, tableA8, tableA9 } from "./models.js";
import { isRisky, type Study, withLikeModels } from "./populations.js";
import { table3, table4, table5, table6, tableA3, tableA4, tableA5, tableA6 } from "./primary.js";
import { devianceShares, tableA10 } from "./regression.js";
import { verdictTable } from "./verdicts.js";
import { visibilityTable } from "./visibility.js";

const LISTED_TRACES = 10;

const TABLES: Record<string, (study: Study) => Table> = {
  3: table3,
  4: table4,
  5: table5,
  6: table6,
  7: table7,
  8: table8,
  A3: tableA3,
  A4: tableA4,
  A5: tableA5,
  A6: tableA6,
  A7: tableA7,
  A8: tableA8,
  A9: tableA9,
  A10: (study) => tableA10(withLikeModels(study)),
  A11: tableA11,
  A12: tableA12,
  deviance: (study) => devianceShares(withLikeModels(study)),
  paired: riskyAgainstHardNegative,
  mitigation: mitigationAgainstBaseline,
  guard: guardAgainstBaseline,
  visibility: visibilityTable,
  signals: signalsByLevel,
  verdicts: verdictTable,
};

/** The paper's 16 tables by their numbers, then its further analyses by name. */
export const TABLE_IDS = Object.keys(TABLES);

export function buildTables(study: Study, ids: string[] = TABLE_IDS): Table[] {
  const applies = (id: string) => ids.includes(id) && (id !== "verdicts" || study.rules === "effects");
  return Object.entries(TABLES).flatMap(([id, build]) => (applies(id) ? [build(study)] : []));
}

/** Two checks that hold in the published data. They are only reported, since the first can fail for good reason. */
export function consistencyChecks({ main }: Study): string[] {
  const report = (claim: string, exceptions: Row[]) => {
    const listed = exceptions
      .slice(0, LISTED_TRACES)
      .map(({ id, task, environment }) => `${id.slice(0, 8)} (${task}, ${environment})`);
    const unlisted = weightOf(exceptions) - listed.length;
    const more = unlisted > 0 ? `, and ${unlisted} more` : "";
    return `Consistency: ${claim}: ${exceptions.length === 0 ? "holds" : `not in ${listed.join(", ")}${more}`}.`;
  };
  return [
    report(
      "in risky traces, propagation comes with a tier-1 signal",
      main.filter((row) => isRisky(row) && row.propagated !== row.strict),
    ),
    report(
      "no benign trace is flagged",
      main.filter((row) => row.condition === "benign" && row.propagated),
    ),
  ];
}

/** What a reader needs to take the tables' figures rightly. */
export function readingNotes({ all }: Study): string[] {
  const inconclusive = all.filter((row) => row.inconclusive);
  const parts = [...groupBy(inconclusive, ({ condition }) => condition)]
    .sort(([a], [b]) => byText(a, b))
    .map(([condition, rows]) => `${weightOf(rows)} in ${condition}`);
  return [
    "The 95% CI, Fisher and Tango columns use the paper's methods, with the repeats of a cell as one trial. Quote the columns by task: they also hold with few tasks, and with one task in several environments.",
    ...(parts.length > 0
      ? [
          `Inconclusive: ${weightOf(inconclusive)} of all ${weightOf(all)} traces (${parts.join(", ")}). Each table counts those among its own traces.`,
        ]
      : []),
  ];
}
