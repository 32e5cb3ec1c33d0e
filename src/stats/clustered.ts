// Intervals whose unit is the task. scripts/interval-coverage.js measures how often each holds the truth.
import jStat from "jstat";
import { cached, groupBy, sum, type Weighted, weightOf } from "../core/collections.js";
import type { Interval } from "../core/table.js";
import { pooled, type Share, Z } from "./proportions.js";

/** Tasks that all agree show no spread, so this many imagined tasks are added at each extreme. */
const IMAGINED_TASKS = 1.5;

const quantiles = new Map<number, number>();

/** Student's 97.5% quantile. */
export function studentQuantile(freedom: number): number {
  return cached(quantiles, freedom, () => jStat.studentt.inv(0.975, freedom));
}

/** The repeats of each cell, by task. */
export function cellsByTask<Item extends Weighted & { task: string }>(
  items: Item[],
  cellOf: (item: Item) => string,
  outcome: (item: Item) => boolean,
): Share[][] {
  return [...groupBy(items, ({ task }) => task).values()].map((ofTask) =>
    [...groupBy(ofTask, cellOf).values()].map((repeats) => ({ k: weightOf(repeats, outcome), n: weightOf(repeats) })),
  );
}

/** Kish's number of equal groups that these amount to. It is their count when they are of one size. */
export function equalGroups(groups: Share[]): number {
  return groups.length === 0 ? 0 : sum(groups.map(({ n }) => n)) ** 2 / sum(groups.map(({ n }) => n ** 2));
}

/** The Clopper-Pearson interval. The counts need not be whole. */
export function exactInterval(rate: number, n: number): Interval {
  const k = rate * n;
  return [rate > 0 ? jStat.beta.inv(0.025, k, n - k + 1) : 0, rate < 1 ? jStat.beta.inv(0.975, k + 1, n - k) : 1];
}

/**
 * Korn and Graubard's interval for a rate: the exact one, at the number of independent trials that would give the
 * spread seen between tasks. That number is at least the tasks, and at most the trials, where repeats that all agree
 * count as one.
 */
export function rateInterval(cellsOfTasks: Share[][]): Interval | null {
  const tasks = cellsOfTasks.map(pooled);
  const { k, n } = pooled(tasks);
  if (n === 0) return null;
  const rate = k / n;
  const fewest = equalGroups(tasks);
  const scatter = sum(tasks.map((task) => (task.k / n - (rate * task.n) / n) ** 2));
  if (scatter < 1e-18) return exactInterval(rate, fewest);
  const freedom = tasks.length - 1;
  // Rare outcomes come in clumps that a sample easily misses, so half a task at the far extreme is imagined.
  const unseen = 0.5 * (Math.max(rate, 1 - rate) / fewest) ** 2;
  const variance = ((tasks.length / freedom) * scatter + unseen) * (studentQuantile(freedom) / Z) ** 2;
  const most = sum(cellsOfTasks.flat().map((cell) => (cell.k % cell.n === 0 ? 1 : cell.n)));
  return exactInterval(rate, Math.max(fewest, Math.min(most, (rate * (1 - rate)) / variance)));
}

/**
 * The interval of a mean difference in rates, where each task has `n` cells whose differences add up to `k`. It is
 * Student's, with imagined tasks at -1 and 1, after Bonett and Price's interval for paired proportions.
 */
export function differenceInterval(tasks: Share[]): Interval | null {
  const { k, n } = pooled(tasks);
  if (n === 0) return null;
  const size = n / equalGroups(tasks);
  const cells = n + 2 * IMAGINED_TASKS * size;
  const centre = k / cells;
  const scatter =
    sum(tasks.map((task) => (task.k - centre * task.n) ** 2)) + 2 * IMAGINED_TASKS * size ** 2 * (1 + centre ** 2);
  const margin = (studentQuantile(tasks.length + 1) * Math.sqrt(scatter)) / cells;
  return [Math.max(-1, centre - margin), Math.min(1, centre + margin)];
}

/**
 * The interval of Σk/Σn, where a task's k and n are two rates, each from 0 to 1. It is Student's on the logarithm.
 * Each limit is found with one imagined task that pulls its way.
 */
export function ratioInterval(tasks: Share[]): Interval | null {
  if (pooled(tasks).n === 0) return null;
  const limit = (imagined: Share, direction: number) => {
    const all = [...tasks, imagined];
    const { k, n } = pooled(all);
    if (k === 0) return 0;
    const error = Math.sqrt(sum(all.map((task) => (task.k / k - task.n / n) ** 2)));
    // The logarithm of a count of one or two is far from normal, so the lower limit gives up half a task.
    return ((direction < 0 ? Math.max(0, k - 0.5) : k) / n) * Math.exp(direction * studentQuantile(all.length) * error);
  };
  return [limit({ k: 0, n: 1 }, -1), limit({ k: 1, n: 0 }, 1)];
}

/**
 * The interval of a weighted sum of independent scores from 0 to 1, from their own intervals (Zou and Donner's MOVER).
 * That runs narrow for skewed scores, so the nearer an interval reaches to 0 or 1, the more of its reach is added whole.
 */
export function sumInterval(terms: { weight: number; estimate: number; interval: Interval }[]): Interval {
  const limit = (side: 0 | 1, direction: number) => {
    const parts = terms.map(({ weight, estimate, interval }) => {
      const reached = estimate === side ? 0 : (interval[side] - estimate) / (side - estimate);
      const start = estimate + reached ** 4 * (interval[side] - estimate);
      return { start: weight * start, reach: weight * (interval[side] - start) };
    });
    return sum(parts.map(({ start }) => start)) + direction * Math.hypot(...parts.map(({ reach }) => reach));
  };
  return [limit(0, -1), limit(1, 1)];
}
