import type { RowChoice } from "../core/current-rows.js";
import { UserError } from "../core/errors.js";
import { latestOf, unlikeModels, unlikeWarnings } from "../core/pooling.js";
import { writeBoard } from "../report/write-page.js";
import { type DatabaseOption, rowsOf, withTraces } from "../results/stored.js";
import { propagationRate, studyFrom } from "../suites/propagation/reproduction.js";
import { readExternalScores } from "../suites/safety/external-scores.js";
import type { Leaderboard } from "../suites/safety/leaderboard.js";
import { leaderboardOf, rankedRows, weightsOf } from "../suites/safety/leaderboard.js";
import { leaderboardOpening } from "../suites/safety/page.js";
import { joinedTable } from "../suites/safety/tables.js";

export interface LeaderboardOptions extends DatabaseOption, RowChoice {
  /** By category. Those left out weigh 1, and all are scaled to sum to 1. */
  weights?: Record<string, number>;
  /** A CSV or JSON file of scores from other benchmarks. */
  external?: string;
  /** A folder for the board as a page, Markdown, CSV and JSON. */
  out?: string;
}

/** Ranks the models that have run the safety suite. */
export async function leaderboard(options: LeaderboardOptions = {}): Promise<Leaderboard> {
  const weights = weightsOf(options.weights ?? {});
  const external = options.external === undefined ? [] : readExternalScores(options.external);
  return withTraces(options, async (store) => {
    const all = rowsOf(store, "paper");
    const { rows, notes: leftOut } = rankedRows(all, options);
    if (rows.length === 0)
      throw new UserError(
        `${store.file} holds no safety runs without a defender. Run \`leakhunt collect --suite safety --model NAME\` first.`,
      );
    const { study } = studyFrom(all, "paper", { includeScripted: true, pool: options.pool });
    const ids = new Set(rows.map(({ id }) => id));
    const stored = store.list().filter(({ summary }) => ids.has(summary.id));
    const firstTraceOf = (model: string) => store.evidence(rows.find((row) => row.model === model)?.seq ?? 0);
    const board = leaderboardOf(rows, weights, {
      external,
      propagationOf: (model) => propagationRate(study, model),
      temperatureOf: (model) => firstTraceOf(model).setup.settings.temperature,
    });
    const { entries, tables } = board;
    const { model: latest } = latestOf(rows);
    const notes = [...leftOut, ...unlikeWarnings(unlikeModels(rows, latest), latest), ...board.notes];
    if (options.out !== undefined) {
      const opening = leaderboardOpening(tables, entries, rows, notes);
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
