import { describe, expect, test } from "vitest";
import expected from "../../tests/fixtures/statistics.json" with { type: "json" };
import { fisher, holm, mcNemar } from "./exact-tests.js";

const near = (values, digits = 7) => values.map((value) => expect.closeTo(value, digits));

describe(`agrees with ${expected.source}`, () => {
  test.each(expected.fisher)("Fisher, %i/%i against %i/%i", (a, m, b, n, p) => {
    expect(fisher({ k: a, n: m }, { k: b, n }) / p).toBeCloseTo(1, 7);
  });

  test.each(expected.mcNemar)("McNemar, %i against %i", (b, c, p) => expect(mcNemar(b, c)).toBeCloseTo(p, 9));

  test("Holm", () => expect(holm(expected.holm[0])).toEqual(near(expected.holm[1])));
});
