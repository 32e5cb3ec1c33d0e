import { count } from "../core/collections.js";
import type { Interval } from "../core/table.js";
import { bootstrap } from "./resampling.js";

export type Ratings = (readonly [boolean, boolean])[];

/** Cohen's kappa. It is undefined when both raters always give the one same answer. */
export function kappa(ratings: Ratings): number | null {
  const shareOf = (test: (pair: Ratings[number]) => boolean) => count(ratings, test) / ratings.length;
  const first = shareOf(([a]) => a);
  const second = shareOf(([, b]) => b);
  const byChance = first * second + (1 - first) * (1 - second);
  return byChance < 1 ? (shareOf(([a, b]) => a === b) - byChance) / (1 - byChance) : null;
}

export function kappaInterval(ratings: Ratings, seed = 0): Interval | null {
  return bootstrap((pick) => kappa(ratings.map((pair) => ratings[pick(ratings.length)] ?? pair)), seed);
}
