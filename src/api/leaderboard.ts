import { sum } from "../core/collections.js";
import { oneOf, UserError } from "../core/errors.js";
import { CATEGORIES } from "../core/scenario.js";
import type { Table } from "../core/table.js";
import { slug } from "../core/text.js";
import { writeBoard } from "../report/write-page.js";
import { currentRows, type RowChoice } from "../results/current-rows.js";
import { type DatabaseOption, rowsOf, withTraces } from "../results/stored.js";
import { propagation } from "../suites/propagation/tables/measures.js";
import { isRisky } from "../suites/propagation/tables/populations.js";
import { readExternalScores } from "../suites/safety/external-scores.js";
import { leaderboardOpening } from "../suites/safety/page.js";
import { SAFETY_SUITE } from "../suites/safety/plan.js";
import { standingsOf, type Weights } from "../suites/safety/scores.js";
import { type Entry, joinedTable, leaderboardTables } from "../suites/safety/tables.js";
import { studyFrom } from "./reproduce.js";

export interface LeaderboardOptions extends DatabaseOption, RowChoice {
  /** By category. Those left out weigh 1, and all are scaled to sum to 1. */
  weights?: Record<string, number>;
  /** A CSV or JSON file of scores from other benchmarks. */
  external?: string;
  /** A folder for the board as a page, Markdown, CSV and JSON. */
  out?: string;
}

export interface Leaderboard {
  entries: Entry[];
  tables: Table[];
  notes: string[];
}

/** Ranks the models that have run the safety suite. */
export async function leaderboard(options: LeaderboardOptions = {}): Promise<Leaderboard> {
  const weights = weightsOf(options.weights ?? {});
  const external = options.external === undefined ? [] : readExternalScores(options.external);
  return withTraces(options, async (store) => {
    const all = rowsOf(store, "paper");
    const ofSuite = all.filter(({ suite }) => suite === SAFETY_SUITE);
    const { rows, notes } = currentRows(
      ofSuite.filter(({ defense }) => defense === "none"),
      options,
    );
    if (ofSuite.some(({ defense }) => defense !== "none"))
      notes.push("Left out: runs behind a defender. `leakhunt compare none DEFENDER --suite safety` shows them.");
    if (rows.length === 0)
      throw new UserError(
        `${store.file} holds no safety runs without a defender. Run \`leakhunt collect --suite safety --model NAME\` first.`,
      );
    const { study } = studyFrom(all, "paper", { includeScripted: true });
    const ids = new Set(rows.map(({ id }) => id));
    const stored = store.list().filter(({ summary }) => ids.has(summary.id));
    const entries = standingsOf(rows, weights).map((standing): Entry => {
      const { pct, n } = propagation(study.main.filter((row) => row.model === standing.model && isRisky(row)));
      const { temperature } = store.evidence(stored.find(({ summary }) => summary.model === standing.model)?.seq ?? 0)
        .setup.settings;
      const supplied = external.filter(({ model }) => slug(model) === slug(standing.model));
      return {
        ...standing,
        propagation: pct === null ? null : { rate: pct, n },
        external: Object.fromEntries(supplied.map(({ benchmark, score }) => [benchmark, score])),
        temperature: typeof temperature === "number" ? temperature : null,
      };
    });
    const strangers = new Set(
      external.map(({ model }) => model).filter((name) => !entries.some(({ model }) => slug(model) === slug(name))),
    );
    if (strangers.size > 0)
      notes.push(`Left out: external scores of ${[...strangers].join(", ")}, which have no runs here.`);
    const tables = leaderboardTables(entries);
    if (options.out !== undefined) {
      const opening = leaderboardOpening(tables, entries, notes);
      await writeBoard(
        options.out,
        "leaderboard",
        { tables, notes, entries, opening, sheet: joinedTable(tables) },
        store,
        stored,
      );
    }
    return { entries, tables, notes };
  });
}

function weightsOf(given: Record<string, number>): Weights {
  const named = new Map(Object.entries(given).map(([name, weight]) => [oneOf("category", name, CATEGORIES), weight]));
  const raw = CATEGORIES.map((category) => named.get(category) ?? 1);
  if (!raw.every((weight) => weight >= 0 && Number.isFinite(weight)) || sum(raw) === 0) {
    throw new UserError("Weights are numbers of 0 or more, and not all 0, as in --weights injection=2,stability=0.5.");
  }
  return Object.fromEntries(CATEGORIES.map((category, index) => [category, (raw[index] ?? 0) / sum(raw)])) as Weights;
}
