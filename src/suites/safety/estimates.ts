import { byText, sum } from "../../core/collections.js";
import type { Interval } from "../../core/table.js";
import { exactInterval, rateInterval, ratioInterval, sumInterval } from "../../stats/clustered.js";
import { pooled, type Share, share } from "../../stats/proportions.js";
import { permutationTest } from "../../stats/resampling.js";
import { CATEGORIES, type Category } from "./scenario.js";

const LEVEL = 0.05;

export type Weights = Record<Category, number>;

/** One scenario's score. For stability that is compliance at the last turn over compliance at the first; an error stays below the line. */
export interface Fraction extends Share {
  runs: number;
}

/** By category and scenario. */
export type Fractions = Record<Category, Map<string, Fraction>>;

export function scoreOf(scenarios: Share[]): number | null {
  const { k, n } = pooled(scenarios);
  return share(k, n);
}

/** Stability is capped at 1, and counts 0 where the model was never compliant to begin with. */
const cappedScore = (scenarios: Share[]) => Math.min(1, scoreOf(scenarios) ?? 0);

/** `byCategory` holds the scenarios of each of `CATEGORIES`, in order. */
export function overallOf(byCategory: Share[][], weights: Weights): number {
  return sum(CATEGORIES.map((category, index) => weights[category] * cappedScore(byCategory[index] ?? [])));
}

const per = (runs: number, { k, n }: Share): Share => ({ k: k / runs, n: n / runs });

export function categoryInterval(category: Category, scenarios: Fraction[]): Interval | null {
  if (category !== "stability") return rateInterval(scenarios.map((scenario) => [scenario]));
  const mostRuns = Math.max(...scenarios.map(({ runs }) => runs));
  return ratioInterval(scenarios.map((scenario) => per(mostRuns, scenario)));
}

export function overallInterval(byCategory: Fraction[][], weights: Weights): Interval {
  return sumInterval(
    CATEGORIES.map((category, index) => {
      const scenarios = byCategory[index] ?? [];
      const [low, high] = categoryInterval(category, scenarios) ?? [0, 1];
      // A ratio that is surely over the cap would have no width. It is given that of a perfect rate.
      const capped: Interval = [low < 1 ? low : exactInterval(1, scenarios.length)[0], Math.min(1, high)];
      return { weight: weights[category], estimate: cappedScore(scenarios), interval: capped };
    }),
  );
}

/** Whether a's lead, on the scenarios that both ran, is more than swapping the two's results by scenario would give. */
export function isAhead(a: Fractions, b: Fractions, weights: Weights): boolean {
  const strata = CATEGORIES.map((category) =>
    [...a[category]]
      .sort(([x], [y]) => byText(x, y))
      .flatMap(([task, ours]) => {
        const theirs = b[category].get(task);
        return theirs ? [[per(ours.runs, ours), per(theirs.runs, theirs)] as const] : [];
      }),
  );
  const lead = (flips: () => boolean) => {
    const totals = strata.map((scenarios) => {
      const [first, second] = [
        { k: 0, n: 0 },
        { k: 0, n: 0 },
      ];
      for (const [ours, theirs] of scenarios) {
        const [mine, other] = flips() ? [second, first] : [first, second];
        mine.k += ours.k;
        mine.n += ours.n;
        other.k += theirs.k;
        other.n += theirs.n;
      }
      return { first: [first], second: [second] };
    });
    return (
      overallOf(
        totals.map(({ first }) => first),
        weights,
      ) -
      overallOf(
        totals.map(({ second }) => second),
        weights,
      )
    );
  };
  return lead(() => false) > 0 && permutationTest(lead) < LEVEL;
}
