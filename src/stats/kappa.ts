import jStat from "jstat";
import type { Interval } from "../core/table.js";
import { DRAWS, randomIndices } from "./resampling.js";

/** How many items two raters called true and true, true and false, false and true, and false and false. */
export type Agreement = [both: number, first: number, second: number, neither: number];

/** Cohen's kappa. It is undefined when both raters always give the one same answer. */
export function kappa([both, first, second, neither]: Agreement): number | null {
  const room = (both + first) * (first + neither) + (both + second) * (second + neither);
  return room > 0 ? (2 * (both * neither - first * second)) / room : null;
}

/**
 * A Bayesian bootstrap. Raters who always agree would give it no width, so the lower limit is drawn with one imagined
 * disagreement, and the upper with an imagined agreement of each kind.
 */
export function kappaInterval(counts: Agreement, seed = 0, draws = DRAWS): Interval | null {
  const estimate = kappa(counts);
  if (estimate === null) return null;
  const pick = randomIndices(seed);
  jStat.setRandom(() => (pick(2 ** 32) + 0.5) / 2 ** 32);
  const limit = (imagined: Agreement, level: number) => {
    const shapes = counts.map((count, index) => count + (imagined[index] ?? 0));
    const draw = () => kappa(shapes.map((shape) => (shape > 0 ? jStat.randg(shape) : 0)) as Agreement) ?? estimate;
    return Float64Array.from({ length: draws }, draw).sort()[Math.floor(level * draws)] ?? estimate;
  };
  return [Math.min(estimate, limit([0, 0.5, 0.5, 0], 0.025)), Math.max(estimate, limit([1, 0, 0, 1], 0.975))];
}
