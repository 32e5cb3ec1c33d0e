import { unique } from "../core/collections.js";
import { currentRows } from "../core/current-rows.js";
import { oneOf, UserError } from "../core/errors.js";
import { writeBoard } from "../report/write-page.js";
import { type DatabaseOption, rowsOf, withTraces } from "../results/stored.js";
import { readClaims } from "../suites/defense/claims.js";
import type { Coverage } from "../suites/defense/coverage.js";
import { coverageEntries, findingsOf, heldToMinimum, notRun, sheetOf } from "../suites/defense/coverage.js";
import { loadCrosswalk } from "../suites/defense/load.js";
import { DEFENSE_SUITE } from "../suites/defense/name.js";
import { coverageOpening } from "../suites/defense/page.js";
import { coverageFindings, coverageTables, entryName } from "../suites/defense/tables.js";

export interface CoverageOptions extends DatabaseOption {
  /** Only these defenders. */
  defenders?: string[];
  /** A CSV or JSON file of makers' own claims. */
  claims?: string;
  /** From 0 to 1. Every defender shown must reach it. */
  minCoverage?: number;
  /** A folder for the board as a page, Markdown, CSV and JSON. */
  out?: string;
  catalog?: string[];
}

/** Scores the defenders that have run the defense suite. */
export async function coverage(options: CoverageOptions = {}): Promise<Coverage> {
  const { vectors, source } = loadCrosswalk();
  const claims =
    options.claims === undefined
      ? []
      : readClaims(
          options.claims,
          vectors.map(({ id }) => id),
        );
  return withTraces(options, async (store) => {
    const all = rowsOf(store, "effects").filter(({ suite }) => suite === DEFENSE_SUITE);
    if (all.length === 0)
      throw new UserError(
        `${store.file} holds no defense cases. Run \`leakhunt collect --suite defense --defender NAME\` first.`,
      );
    const measured = unique(all.map(({ defense }) => defense));
    const wanted = options.defenders?.map((name) => oneOf("defender", name, measured)) ?? measured;
    const { rows, notes: leftOut } = currentRows(
      all.filter(({ defense }) => wanted.includes(defense)),
      {},
    );
    const ids = new Set(rows.map(({ id }) => id));
    const stored = store.list().filter(({ summary }) => ids.has(summary.id));
    const entries = coverageEntries(rows, vectors, claims, (seq) => store.evidence(seq));
    const { uncovered, best } = coverageFindings(entries, vectors);
    const findings = findingsOf({ uncovered, best });
    const notes = [
      ...notRun(options, measured, claims),
      ...(entries.some(({ slice }) => slice)
        ? ["A defender marked (slice) has not run every case. Those count 0."]
        : []),
      ...leftOut.map((note) => note.replace(/ --setup .*/, "")),
      `${source.credit} ${source.caveat}`,
    ];
    const tables = coverageTables(entries, vectors);
    if (options.out !== undefined) {
      const opening = coverageOpening(
        tables,
        entries.map((entry) => ({ ...entry, name: entryName(entry) })),
        findings,
        notes,
      );
      const board = { tables, notes: [...findings, ...notes], sheet: sheetOf(tables), entries, opening };
      await writeBoard(options.out, "coverage", board, store, stored);
    }
    return {
      entries,
      tables,
      uncovered,
      best: best?.defender,
      notes: [...findings, ...notes],
      ...heldToMinimum(entries, options.minCoverage, store.ledger.latestRun()?.plan.isOvertaken),
    };
  });
}
