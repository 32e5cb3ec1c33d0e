import jStat from "jstat";
import { sum } from "../core/collections.js";
import { pooled, type Share } from "./proportions.js";
import { leastAbove } from "./search.js";

export interface Design {
  /** The two rates to tell apart. */
  rates: [number, number];
  power: number;
  /** Two-sided. */
  alpha: number;
  /** The trials of each task on each side. */
  repeats: number;
  /** Between two trials of one task on one side. */
  correlation: number;
  /** Both sides run the same tasks. */
  paired: boolean;
  /** Between two trials of one task on different sides. */
  pairing: number;
}

const quantile = (level: number) => jStat.normal.inv(level, 0, 1);
const spread = (rate: number) => rate * (1 - rate);

/** The chance that a task has the outcome in 0, 1, 2 and so on of its repeats: a beta-binomial distribution. */
function chancesOf(rate: number, { repeats, correlation }: Design): number[] {
  let chances = [1 - rate, rate];
  for (let done = 1; done < repeats; done++) {
    const next = (hits: number) => (rate * (1 - correlation) + hits * correlation) / (1 + (done - 1) * correlation);
    const before = chances;
    chances = [...before, 0].map(
      (chance, hits) => chance * (1 - next(hits)) + (before[hits - 1] ?? 0) * next(hits - 1),
    );
  }
  return chances;
}

/** The means of the powers of a task's difference, if the sides are independent and if they are as alike as can be. */
function momentsOf(design: Design) {
  const [a = [], b = []] = design.rates.map((rate) => chancesOf(rate, design));
  const starts = (chances: number[]) => chances.map((_chance, hits) => sum(chances.slice(0, hits)));
  const [startsOfA, startsOfB] = [starts(a), starts(b)];
  const mean = (chanceOf: (i: number, j: number) => number) => (exponent: number) =>
    sum(a.map((_a, i) => sum(b.map((_b, j) => chanceOf(i, j) * ((j - i) / design.repeats) ** exponent))));
  return {
    apart: mean((i, j) => (a[i] ?? 0) * (b[j] ?? 0)),
    alike: mean((i, j) => {
      const [x = 0, y = 0] = [startsOfA[i], startsOfB[j]];
      return Math.max(0, Math.min(x + (a[i] ?? 0), y + (b[j] ?? 0)) - Math.max(x, y));
    }),
  };
}

/** The highest `pairing` that the rates and the repeats leave possible. */
export function highestPairing(design: Design): number {
  const { apart, alike } = momentsOf(design);
  const scale = Math.sqrt(spread(design.rates[0]) * spread(design.rates[1]));
  return scale > 0 ? (apart(2) - alike(2)) / (2 * scale) : 0;
}

/** The tasks that each side must run: for the sign-flip test if paired, and else for the z test of two proportions. */
export function tasksNeeded(design: Design): number {
  const [toReject, toDetect] = [-quantile(design.alpha / 2), quantile(design.power)];
  if (design.paired) return pairedTasks(design, toReject, toDetect);
  const {
    rates: [a, b],
    repeats,
    correlation,
  } = design;
  const noise = toReject * Math.sqrt(2 * spread((a + b) / 2)) + toDetect * Math.sqrt(spread(a) + spread(b));
  const designEffect = 1 + (repeats - 1) * correlation;
  return Math.max(2, Math.ceil(((noise / (b - a)) ** 2 * designEffect) / repeats));
}

/**
 * The test rejects about when |Σd|, less a step for continuity, exceeds z √Σd². The delta method gives the mean and the
 * spread of that margin, from the first four moments of a task's difference d.
 */
function pairedTasks(design: Design, toReject: number, toDetect: number): number {
  const { apart, alike } = momentsOf(design);
  const closeness = design.pairing > 0 ? design.pairing / highestPairing(design) : 0;
  const [first = 0, second = 0, third = 0, fourth = 0] = [1, 2, 3, 4].map((exponent) =>
    Math.abs((1 - closeness) * apart(exponent) + closeness * alike(exponent)),
  );
  // Repeats that always agree move d in whole steps, and others in steps of 1 / repeats.
  const step = Math.max(1 / design.repeats, design.correlation ** 4);
  const isEnough = (tasks: number) => {
    const size = Math.sqrt(tasks * second);
    const slope = toReject / (2 * size);
    const variance = second - first ** 2 - 2 * slope * (third - first * second) + slope ** 2 * (fourth - second ** 2);
    return tasks * first - step - toReject * size >= toDetect * Math.sqrt(Math.max(0, tasks * variance));
  };
  // Even if every task differs the same way, p is 2 / 2^tasks. Where tasks vary, one more allows for a tie.
  const tooFew = Math.floor(Math.log2(2 / design.alpha)) + Number(second - first ** 2 > 1e-12);
  return leastAbove(tooFew, isEnough);
}

/** The correlation between two trials of one task. Null if no task has two, or if all trials came out the same. */
export function correlationWithin(tasks: Share[]): number | null {
  const { k, n } = pooled(tasks);
  const pairs = sum(tasks.map((task) => task.n * (task.n - 1)));
  if (pairs === 0 || k === 0 || k === n || tasks.length < 2) return null;
  // The one-way analysis of variance.
  const within = sum(tasks.map((task) => task.k - task.k ** 2 / task.n)) / (n - tasks.length);
  const between = sum(tasks.map((task) => task.n * (task.k / task.n - k / n) ** 2)) / (tasks.length - 1);
  const size = (n - sum(tasks.map((task) => task.n ** 2)) / n) / (tasks.length - 1);
  return Math.max(0, (between - within) / (between + (size - 1) * within));
}
