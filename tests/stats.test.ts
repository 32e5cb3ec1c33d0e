import { describe, expect, test } from "vitest";
import { fixed, printValue } from "../src/core/table.js";
import { fisher, holm, mcNemar } from "../src/stats/exact-tests.js";
import { kappa } from "../src/stats/kappa.js";
import { fitGee, logLikelihood } from "../src/stats/logistic.js";
import { clusteredWilson, tango, wilson } from "../src/stats/proportions.js";
import { clusterBootstrap, randomIndices, sample, signFlipTest } from "../src/stats/resampling.js";
import expected from "./fixtures/statistics.json" with { type: "json" };

const near = (values, digits = 7) => values.map((value) => expect.closeTo(value, digits));

describe(`agrees with ${expected.source}`, () => {
  test.each(expected.wilson)("Wilson, %i of %i", (k, n, low, high) => expect(wilson(k, n)).toEqual(near([low, high])));

  test.each(expected.fisher)("Fisher, %i/%i against %i/%i", (a, m, b, n, p) => {
    expect(fisher({ k: a, n: m }, { k: b, n }) / p).toBeCloseTo(1, 7);
  });

  test.each(expected.mcNemar)("McNemar, %i against %i", (b, c, p) => expect(mcNemar(b, c)).toBeCloseTo(p, 9));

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

  test("Holm", () => expect(holm(expected.holm[0])).toEqual(near(expected.holm[1])));

  test.each(expected.regressions)("regression: $name", ({ rows, gee, logLikelihood: likelihood }) => {
    const observations = rows.split(" ").map((row) => {
      const [cluster, outcome, ...x] = row.split(",").map(Number);
      return { cluster: String(cluster), outcome: outcome === 1, x: [1, ...x] };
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

test("Tango's interval gives the paper's check, and stays within -1 and 1", () => {
  expect(tango(9, 3, 108)).toEqual(near([-0.00845565, 0.12794324]));
  expect(tango(10, 0, 10)[1]).toBe(1);
  expect(tango(0, 0, 10)).toEqual(near([-0.27753, 0.27753], 4));
});

test("what cannot be estimated is null, not a number", () => {
  expect([wilson(0, 0), tango(0, 0, 0), fisher({ k: 0, n: 0 }, { k: 1, n: 2 }), kappa([[true, true]])]).toEqual([
    null,
    null,
    null,
    null,
  ]);
  expect(clusterBootstrap([{ k: 1, n: 3 }])).toBeNull();
});

test("clustered intervals cover where plain Wilson does not", () => {
  const pick = randomIndices(7);
  const hits = { plain: 0, clustered: 0 };
  for (let draw = 0; draw < 2_000; draw++) {
    const clusters = Array.from({ length: 50 }, () => {
      const chance = pick(4) === 0 ? 90 : 10;
      return { k: [0, 1, 2].filter(() => pick(100) < chance).length, n: 3 };
    });
    const covers = ([low, high]) => Number(low <= 0.3 && high >= 0.3);
    hits.plain += covers(
      wilson(
        clusters.reduce((total, { k }) => total + k, 0),
        150,
      ),
    );
    hits.clustered += covers(clusteredWilson(clusters));
  }
  expect(hits.plain / 2_000).toBeLessThan(0.9);
  expect(hits.clustered / 2_000).toBeGreaterThan(0.93);
  expect(hits.clustered / 2_000).toBeLessThan(0.97);
});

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

test("exact ties round to the even digit, and a tiny p is never zero", () => {
  expect([1 / 16, 3 / 16, 3 / 2000, 1 / 2000].map((rate) => printValue(rate, "percent"))).toEqual([
    "6.2",
    "18.8",
    "0.2",
    "0.0",
  ]);
  expect([fixed(-0.04, 1), fixed(-6.25, 1)]).toEqual(["0.0", "-6.2"]);
  expect([0.0004, 0.0006, null].map((p) => printValue(p, "p"))).toEqual(["<0.001", "0.001", "n/a"]);
});
