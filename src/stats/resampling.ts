import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

export const DRAWS = 10_000;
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

/** A two-sided p from seeded draws. `difference` asks `flips`, for each unit in turn, whether its two sides swap. */
export function permutationTest(difference: (flips: () => boolean) => number): number {
  const pick = randomIndices(0);
  const observed = Math.abs(difference(() => false)) - 1e-9;
  let asExtreme = 0;
  for (let draw = 0; draw < DRAWS; draw++) if (Math.abs(difference(() => pick(2) === 1)) >= observed) asExtreme++;
  return (asExtreme + 1) / (DRAWS + 1);
}
