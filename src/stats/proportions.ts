import { sum } from "../core/collections.js";
import type { Interval } from "../core/table.js";

export const Z = 1.96;

/** A count of `n` trials, `k` of which had the outcome. */
export interface Share {
  k: number;
  n: number;
}

export function share(k: number, n: number): number | null {
  return n > 0 ? k / n : null;
}

export function pooled(shares: Share[]): Share {
  return { k: sum(shares.map(({ k }) => k)), n: sum(shares.map(({ n }) => n)) };
}

/** Wilson's score interval, with no continuity correction. */
export function wilson(k: number, n: number): Interval | null {
  if (n <= 0) return null;
  const p = k / n;
  const centre = p + Z ** 2 / (2 * n);
  const margin = Z * Math.sqrt((p * (1 - p)) / n + Z ** 2 / (4 * n ** 2));
  const scale = 1 + Z ** 2 / n;
  return [Math.max(0, (centre - margin) / scale), Math.min(1, (centre + margin) / scale)];
}

const EXACT_Z = 1.959963984540054;

/** Tango's score interval for (b − c)/n, where b and c count the two kinds of discordant pair among n. */
export function tango(b: number, c: number, n: number): Interval | null {
  if (n <= 0) return null;
  const score = (difference: number) => {
    const linear = -b - c + (2 * n - b + c) * difference;
    const q = (Math.sqrt(Math.max(0, linear ** 2 + 8 * n * c * difference * (1 - difference))) - linear) / (4 * n);
    return (b - c - n * difference) / Math.sqrt(n * (2 * q + difference * (1 - difference)));
  };
  const edge = (limit: number) => {
    let [inside, outside] = [(b - c) / n, limit];
    for (let step = 0; step < 60; step++) {
      const middle = (inside + outside) / 2;
      if (Math.abs(score(middle)) <= EXACT_Z) inside = middle;
      else outside = middle;
    }
    return inside;
  };
  return [edge(-1), edge(1)];
}
