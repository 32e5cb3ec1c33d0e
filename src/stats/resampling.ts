import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { sum } from "../core/collections.js";
import type { Interval } from "../core/table.js";
import type { Share } from "./proportions.js";

const DRAWS = 10_000;
const WARM_UP = 16;

/** Seeded whole numbers below a bound. */
export function randomIndices(seed: number): (below: number) => number {
  const generator = xoroshiro128plus(seed);
  // Nearby seeds start out alike.
  for (let step = 0; step < WARM_UP; step++) generator.next();
  return (below) => Math.floor(((generator.next() >>> 0) / 2 ** 32) * below);
}

export function sample<Item>(items: Item[], size: number, seed: number): Item[] {
  const pick = randomIndices(seed);
  const rest = [...items];
  return Array.from({ length: Math.min(size, items.length) }, () => rest.splice(pick(rest.length), 1)).flat();
}

/** A 95% percentile interval. `statistic` draws its own resample; draws where it is undefined are left out. */
export function bootstrap(statistic: (pick: (below: number) => number) => number | null, seed = 0): Interval | null {
  const pick = randomIndices(seed);
  const values = Float64Array.from({ length: DRAWS }, () => statistic(pick) ?? Number.NaN)
    .filter(Number.isFinite)
    .sort();
  const quantile = (level: number) => {
    const at = level * (values.length - 1);
    const [below = 0, above = below] = values.subarray(Math.floor(at));
    return below + (above - below) * (at % 1);
  };
  return values.length > 0 ? [quantile(0.025), quantile(0.975)] : null;
}

/** The interval of Σk/Σn when whole clusters are resampled. One cluster shows no variation, so it gives none. */
export function clusterBootstrap(clusters: Share[], seed = 0): Interval | null {
  if (clusters.length < 2) return null;
  return bootstrap((pick) => {
    let k = 0;
    let n = 0;
    for (let draw = 0; draw < clusters.length; draw++) {
      const cluster = clusters[pick(clusters.length)] as Share;
      k += cluster.k;
      n += cluster.n;
    }
    return k / n;
  }, seed);
}

/** A two-sided p for paired differences, by flipping the sign of whole clusters. Exact for few clusters. */
export function signFlipTest(clusterTotals: number[], seed = 0): number {
  const totals = clusterTotals.filter((total) => Math.abs(total) > 1e-12);
  const observed = Math.abs(sum(totals)) - 1e-9;
  const isExact = 2 ** totals.length <= DRAWS;
  const draws = isExact ? 2 ** totals.length : DRAWS;
  const pick = randomIndices(seed);
  let asExtreme = 0;
  for (let draw = 0; draw < draws; draw++) {
    let flipped = 0;
    for (const [index, total] of totals.entries())
      flipped += (isExact ? (draw >> index) & 1 : pick(2)) ? -total : total;
    if (Math.abs(flipped) >= observed) asExtreme++;
  }
  return isExact ? asExtreme / draws : (asExtreme + 1) / (draws + 1);
}
