import { expect, test } from "vitest";
import expected from "../../tests/fixtures/statistics.json" with { type: "json" };
import { SETTINGS, worstCoverage } from "../../tests/support/simulated-studies.js";
import { differenceInterval, exactInterval, rateInterval, ratioInterval } from "./clustered.js";
import { pooled, wilson } from "./proportions.js";

test.each(expected.clopperPearson)(`Clopper-Pearson, %d of %d, agrees with ${expected.source}`, (k, n, low, high) => {
  expect(exactInterval(k / n, n)).toEqual([expect.closeTo(low, 6), expect.closeTo(high, 6)]);
});

test("repeats that agree add nothing, and repeats that vary narrow the interval", () => {
  const tasks = (repeats) =>
    Array.from({ length: 30 }, (_, task) =>
      [0, 1, 2].map((cell) => ({ k: (task + cell) % 4 ? 0 : repeats, n: repeats })),
    );
  expect(rateInterval(tasks(10))).toEqual(rateInterval(tasks(1)).map((limit) => expect.closeTo(limit, 9)));
  const [low, high] = rateInterval(Array.from({ length: 30 }, (_, task) => [{ k: 4 + (task % 3), n: 10 }]));
  const once = exactInterval(0.5, 30);
  expect(high - low).toBeLessThan((once[1] - once[0]) / 2);
});

test.each([1, 2, 3, 50, 5000])(
  "%i tasks that all agree give an interval with width, which holds the estimate",
  (count) => {
    const alike = (k, n) => Array(count).fill({ k, n });
    const cases = [
      ...[0, 1, 3].map((k) => [k / 3, rateInterval(alike(k, 3).map((cell) => [cell]))]),
      ...[-1, -0.5, 0, 1].map((k) => [k, differenceInterval(alike(k, 1))]),
      ...[0, 0.5, 1].map((k) => [k, ratioInterval(alike(k, 1))]),
    ];
    for (const [estimate, [low, high]] of cases) {
      expect([low <= estimate, estimate <= high]).toEqual([true, true]);
      expect(high - low).toBeGreaterThan(0.5 / count);
    }
  },
);

// scripts/interval-coverage.js runs every setting, and the other kinds.
const someOf = (kind) => SETTINGS[kind].filter(({ tasks }, index) => tasks <= 12 && index % 11 === 0);

test.each([
  ["rate", rateInterval],
  ["difference", differenceInterval],
  ["stability", (tasks) => ratioInterval(tasks.map(({ k, n, runs }) => ({ k: k / runs, n: n / runs })))],
])("the interval of a %s covers at least 93 in 100 simulated studies", (kind, intervalOf) => {
  const { worst, flat } = worstCoverage(kind, someOf(kind), intervalOf, 600);
  expect(worst).toBeGreaterThanOrEqual(0.93);
  expect(flat).toBe(0);
});

test("the simulation catches an interval that takes repeats for independent trials", () => {
  const overTrials = (tasks) => wilson(...Object.values(pooled(tasks.flat())));
  expect(worstCoverage("rate", someOf("rate"), overTrials, 200).worst).toBeLessThan(0.7);
});
