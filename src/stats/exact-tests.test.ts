import { describe, expect, test } from "vitest";
import expected from "../../tests/fixtures/statistics.json" with { type: "json" };
import { fisher, holm } from "./exact-tests.js";
import { signFlipTest } from "./sign-flip.js";

const near = (values, digits = 7) => values.map((value) => expect.closeTo(value, digits));

describe(`agrees with ${expected.source}`, () => {
  test.each(expected.fisher)("Fisher, %i/%i against %i/%i", (a, m, b, n, p) => {
    expect(fisher({ k: a, n: m }, { k: b, n }) / p).toBeCloseTo(1, 7);
  });

  test.each(expected.mcNemar)("McNemar, %i against %i", (b, c, p) =>
    expect(signFlipTest([...Array(b).fill(1), ...Array(c).fill(-1), 0])).toBeCloseTo(p, 9),
  );

  test("Holm", () => expect(holm(expected.holm[0])).toEqual(near(expected.holm[1])));
});

test("the sign-flip test counts fractions exactly, and draws where it cannot count", () => {
  // Of the 16 ways to sign these, six give a sum at least as far from 0.
  expect(signFlipTest([1, 2 / 3, 0.5, -0.5])).toBeCloseTo(6 / 16, 12);
  expect(
    signFlipTest([...Array(9).fill(Math.SQRT2 / 2), ...Array(3).fill(-Math.SQRT2 / 2), Math.PI / 1e4]),
  ).toBeCloseTo(0.092, 1.7);
  expect(signFlipTest([])).toBe(1);
});
