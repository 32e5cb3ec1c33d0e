import { describe, expect, test } from "vitest";
import expected from "../../tests/fixtures/statistics.json" with { type: "json" };
import { fisher } from "./exact-tests.js";
import { kappa } from "./kappa.js";
import { clusteredWilson, tango, wilson } from "./proportions.js";
import { clusterBootstrap, randomIndices } from "./resampling.js";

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

test.each([
  ["independent runs", [70]],
  ["scenarios that differ", [95, 95, 60, 30]],
  ["scenarios that nearly decide their runs", [98, 98, 98, 2]],
  ["a nearly safe model", [100, 100, 100, 100, 100, 100, 90, 40]],
])("rate intervals cover 93 to 97 percent of 2,000 draws, with %s", (_what, chances) => {
  const pick = randomIndices(11);
  const truth = chances.reduce((a, b) => a + b) / chances.length / 100;
  let covered = 0;
  for (let draw = 0; draw < 2_000; draw++) {
    const scenarios = Array.from({ length: 50 }, () => chances[pick(chances.length)]);
    const [low, high] = clusteredWilson(
      scenarios.map((chance) => ({ k: [0, 1, 2].filter(() => pick(100) < chance).length, n: 3 })),
    );
    covered += Number(low <= truth && truth <= high);
  }
  expect(covered / 2_000).toBeGreaterThanOrEqual(0.93);
  expect(covered / 2_000).toBeLessThanOrEqual(0.97);
});
