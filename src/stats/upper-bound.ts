import type { Share } from "./proportions.js";
import { leastAbove } from "./search.js";

const ALPHA = 0.05;

/** The chance of at most k in n at this rate. Each term is made in logarithms, since the first can underflow. */
function chanceOfAtMost({ k, n }: Share, rate: number): number {
  let logTerm = n * Math.log1p(-rate);
  let total = Math.exp(logTerm);
  for (let i = 1; i <= k; i++) {
    logTerm += Math.log((n - i + 1) / i) + Math.log(rate) - Math.log1p(-rate);
    total += Math.exp(logTerm);
  }
  return total;
}

/** The exact (Clopper-Pearson) one-sided 95% upper bound on a rate. */
export function upperBound(seen: Share): number {
  if (seen.k >= seen.n) return 1;
  let [low, high] = [0, 1];
  for (let step = 0; step < 80; step++) {
    const middle = (low + high) / 2;
    if (chanceOfAtMost(seen, middle) > ALPHA) low = middle;
    else high = middle;
  }
  return high;
}

/** How many more trials without the outcome bring the bound down to `limit`. Infinity if no number does. */
export function trialsToReach({ k, n }: Share, limit: number): number {
  // The margin is for rounding: one clean trial gives 0.95 exactly.
  const isEnough = (more: number) => upperBound({ k, n: n + more }) <= limit * (1 + 1e-12);
  return isEnough(0) ? 0 : leastAbove(0, isEnough);
}
