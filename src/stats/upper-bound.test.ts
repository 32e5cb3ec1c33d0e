import { expect, test } from "vitest";
import { trialsToReach, upperBound } from "./upper-bound.js";

// The bound is the 0.95 quantile of Beta(k + 1, n - k).
test.each([
  [0, 59, 0.049508],
  [1, 100, 0.04656],
  [5, 20, 0.455582],
  [3, 3, 1],
  [0, 0, 1],
])("%i in %i bounds the rate at %f", (k, n, bound) => {
  expect(upperBound({ k, n })).toBeCloseTo(bound, 5);
});

test("the trials that a bound still needs", () => {
  const needed = (k, n, limit) => trialsToReach({ k, n }, limit);
  expect([needed(0, 0, 0.05), needed(0, 58, 0.05), needed(0, 59, 0.05), needed(1, 1, 0.05)]).toEqual([59, 1, 0, 92]);
  expect([needed(0, 1, 0.95), needed(0, 9, 0), needed(0, 0, 1)]).toEqual([0, Infinity, 0]);
});
