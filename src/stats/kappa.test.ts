import { describe, expect, test } from "vitest";
import expected from "../../tests/fixtures/statistics.json" with { type: "json" };
import { kappa, kappaInterval } from "./kappa.js";

describe(`agrees with ${expected.source}`, () => {
  test.each(expected.kappa)("kappa of %i, %i, %i, %i", (both, first, second, neither, value) => {
    expect(kappa([both, first, second, neither])).toBeCloseTo(value, 9);
  });
});

test("the interval holds the paper's, and has width when the raters always agree", () => {
  const [low, high] = kappaInterval([13, 8, 1, 125]);
  expect([low > 0.45 && low < 0.5039, high > 0.85 && high < 0.9]).toEqual([true, true]);
  expect(kappaInterval([21, 0, 0, 126])).toEqual([expect.closeTo(0.89, 1.3), 1]);
});
