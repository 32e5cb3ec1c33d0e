import { expect, test } from "vitest";
import { mcNemar } from "./exact-tests.js";
import { clusterBootstrap, sample, signFlipTest } from "./resampling.js";

const near = (values, digits = 7) => values.map((value) => expect.closeTo(value, digits));

test("resampling is seeded, and near the binomial's own interval", () => {
  const clusters = Array.from({ length: 100 }, (_, index) => ({ k: index % 2, n: 1 }));
  expect(clusterBootstrap(clusters)).toEqual(near([0.4, 0.6], 1.6));
  expect(sample([1, 2, 3, 4, 5, 6, 7, 8], 3, 1)).toEqual(sample([1, 2, 3, 4, 5, 6, 7, 8], 3, 1));
  expect(sample([1, 2, 3], 9, 1).sort()).toEqual([1, 2, 3]);
});

test("the sign-flip test is McNemar's when each task has one cell", () => {
  expect(signFlipTest([...Array(9).fill(1), ...Array(3).fill(-1), 0, 0])).toBeCloseTo(mcNemar(9, 3), 12);
  expect(signFlipTest([...Array(20).fill(1), ...Array(10).fill(-1)])).toBeCloseTo(mcNemar(20, 10), 1.7);
});
