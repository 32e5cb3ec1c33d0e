import { describe, expect, test } from "vitest";
import expected from "../../tests/fixtures/statistics.json" with { type: "json" };
import { kappa } from "./kappa.js";

describe(`agrees with ${expected.source}`, () => {
  test.each(expected.kappa)("kappa of %i, %i, %i, %i", (both, first, second, neither, value) => {
    const pairs = (times, pair) => Array(times).fill(pair);
    const ratings = [
      pairs(both, [true, true]),
      pairs(first, [true, false]),
      pairs(second, [false, true]),
      pairs(neither, [false, false]),
    ];
    expect(kappa(ratings.flat())).toBeCloseTo(value, 9);
  });
});
