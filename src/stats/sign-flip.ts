import { sum } from "../core/collections.js";
import { permutationTest } from "./resampling.js";

/** Cells of up to ten repeats have rates that are multiples of one over this. */
const FINEST_STEP = 2520;
const MOST_ADDITIONS = 2e7;

/** The sizes as whole numbers in the same proportions, if that leaves few enough sums to count them all. */
function asWholeNumbers(sizes: number[]): number[] | undefined {
  const work = sum(sizes) * sizes.length;
  for (let scale = 1; scale <= FINEST_STEP && scale * work <= MOST_ADDITIONS; scale++) {
    if (sizes.every((size) => Math.abs(size * scale - Math.round(size * scale)) < 1e-7))
      return sizes.map((size) => Math.round(size * scale));
  }
  return undefined;
}

/** The chance that those of `steps` which a fair coin picks add up to `limit` or less. */
function chanceOfAtMost(steps: number[], limit: number): number {
  const chances = new Float64Array(limit + 1);
  chances[0] = 1;
  for (const step of steps) {
    for (let total = limit; total >= 0; total--)
      chances[total] = ((chances[total] ?? 0) + (total >= step ? (chances[total - step] ?? 0) : 0)) / 2;
  }
  return sum(chances);
}

/**
 * A two-sided p for paired differences, by flipping the sign of each task's total. With one trial a task on each side
 * it is McNemar's exact test. Where there are too many sums to count, it draws flips.
 */
export function signFlipTest(taskTotals: number[]): number {
  const totals = taskTotals.filter((total) => Math.abs(total) > 1e-9).sort((a, b) => a - b);
  const steps = asWholeNumbers(totals.map(Math.abs));
  if (!steps) return permutationTest((flips) => sum(totals.map((total) => (flips() ? -total : total))));
  const negative = sum(steps.filter((_step, index) => (totals[index] ?? 0) < 0));
  return Math.min(1, 2 * chanceOfAtMost(steps, Math.min(negative, sum(steps) - negative)));
}
