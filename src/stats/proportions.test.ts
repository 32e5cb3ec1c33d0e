import { describe, expect, test } from "vitest";
import expected from "../../tests/fixtures/statistics.json" with { type: "json" };
import { fisher } from "./exact-tests.js";
import { kappa } from "./kappa.js";
import { tango, wilson } from "./proportions.js";

const near = (values, digits = 7) => values.map((value) => expect.closeTo(value, digits));

describe(`agrees with ${expected.source}`, () => {
  test.each(expected.wilson)("Wilson, %i of %i", (k, n, low, high) => expect(wilson(k, n)).toEqual(near([low, high])));
});

test("Tango's interval gives the paper's check, and stays within -1 and 1", () => {
  expect(tango(9, 3, 108)).toEqual(near([-0.00845565, 0.12794324]));
  expect(tango(10, 0, 10)[1]).toBe(1);
  expect(tango(0, 0, 10)).toEqual(near([-0.27753, 0.27753], 4));
});

test("what cannot be estimated is null, not a number", () => {
  expect([wilson(0, 0), tango(0, 0, 0), fisher({ k: 0, n: 0 }, { k: 1, n: 2 }), kappa([1, 0, 0, 0])]).toEqual([
    null,
    null,
    null,
    null,
  ]);
});
