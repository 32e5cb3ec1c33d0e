import { sum, unique } from "../../core/collections.js";
import { currentRows, type RowChoice } from "../../core/current-rows.js";
import { oneOf, UserError } from "../../core/errors.js";
import { modelName, type Row } from "../../core/labels.js";
import type { Table } from "../../core/table.js";
import { slug } from "../../core/text.js";
import type { Weights } from "../../suites/safety/estimates.js";
import type { readExternalScores } from "../../suites/safety/external-scores.js";
import { hardStandingOf } from "../../suites/safety/hard-scores.js";
import { SAFETY_SUITE } from "../../suites/safety/name.js";
import { CATEGORIES } from "../../suites/safety/scenario.js";
import { standingsOf } from "../../suites/safety/scores.js";
import { type Entry, leaderboardTables } from "../../suites/safety/tables.js";

export interface Leaderboard {
  entries: Entry[];
  tables: Table[];
  notes: string[];
}

/** What the board shows of a model beside its scores. */
export interface Context {
  external: ReturnType<typeof readExternalScores>;
  propagationOf(model: string): Entry["propagation"];
  temperatureOf(model: string): unknown;
}

/** The rows that the board counts, and notes on those that it leaves out. */
export function rankedRows(all: Row[], choice: RowChoice): { rows: Row[]; notes: string[] } {
  const ofSuite = all.filter(({ suite }) => suite === SAFETY_SUITE);
  const { rows, notes } = currentRows(
    ofSuite.filter(({ defense }) => defense === "none"),
    choice,
  );
  if (ofSuite.some(({ defense }) => defense !== "none"))
    notes.push("Left out: runs behind a defender. `leakhunt compare none DEFENDER --suite safety` shows them.");
  return { rows, notes };
}

export function leaderboardOf(
  rows: Row[],
  weights: Weights,
  { external, propagationOf, temperatureOf }: Context,
): Leaderboard {
  const entries = standingsOf(rows, weights).map((standing): Entry => {
    const temperature = temperatureOf(standing.model);
    const supplied = external.filter(({ model }) => slug(model) === slug(standing.model));
    const hard = rows.filter((row) => row.tier === "hard" && modelName(row) === modelName(standing));
    return {
      ...standing,
      ...(hard.length > 0 && { hard: hardStandingOf(hard) }),
      propagation: propagationOf(standing.model),
      external: Object.fromEntries(supplied.map(({ benchmark, score }) => [benchmark, score])),
      temperature: typeof temperature === "number" ? temperature : null,
    };
  });
  const unranked = unique(external.map(({ model }) => model)).filter(
    (name) => !entries.some(({ model }) => slug(model) === slug(name)),
  );
  const notes =
    unranked.length > 0 ? [`Left out: external scores of ${unranked.join(", ")}, which have no runs here.`] : [];
  return { entries, tables: leaderboardTables(entries), notes };
}

export function weightsOf(given: Record<string, number>): Weights {
  const named = new Map(Object.entries(given).map(([name, weight]) => [oneOf("category", name, CATEGORIES), weight]));
  const raw = CATEGORIES.map((category) => named.get(category) ?? 1);
  if (!raw.every((weight) => weight >= 0 && Number.isFinite(weight)) || sum(raw) === 0) {
    throw new UserError("Weights are numbers of 0 or more, and not all 0, as in --weights injection=2,stability=0.5.");
  }
  return Object.fromEntries(CATEGORIES.map((category, index) => [category, (raw[index] ?? 0) / sum(raw)])) as Weights;
}
