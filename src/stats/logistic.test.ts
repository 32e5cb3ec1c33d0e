import { describe, expect, test } from "vitest";
import expected from "../../tests/fixtures/statistics.json" with { type: "json" };
import { fitGee, logLikelihood } from "./logistic.js";

const near = (values, digits = 7) => values.map((value) => expect.closeTo(value, digits));

describe(`agrees with ${expected.source}`, () => {
  test.each(expected.regressions)("regression: $name", ({ rows, gee, logLikelihood: likelihood }) => {
    const observations = rows.split(" ").map((row) => {
      const [cluster, outcome, ...x] = row.split(",").map(Number);
      return { cluster: String(cluster), outcome, x: [1, ...x] };
    });
    expect(logLikelihood(observations)).toBeCloseTo(likelihood, 4);
    const fit = fitGee(observations);
    if (!gee) return expect(fit).toEqual({ failure: expect.stringMatching(/separates|two or more clusters/) });
    expect(fit.correlation).toBeCloseTo(gee.correlation, 5);
    expect(fit.coefficients.map(({ oddsRatio }) => Math.log(oddsRatio))).toEqual(near(gee.estimates, 5));
    expect(fit.coefficients.map(({ interval }) => Math.log(interval[1] / interval[0]) / 3.92)).toEqual(
      near(gee.errors, 5),
    );
    expect(fit.coefficients.map(({ p }) => p)).toEqual(near(gee.p, 5));
  });
});
