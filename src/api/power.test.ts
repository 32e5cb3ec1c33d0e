import { expect, test } from "vitest";
import expected from "../../tests/fixtures/statistics.json" with { type: "json" };
import { detectionRate } from "../../tests/support/simulated-studies.js";
import { correlationWithin } from "../stats/power.js";
import { signFlipTest } from "../stats/sign-flip.js";
import { power } from "./power.js";

test.each(expected.sampleSize)(
  `unpaired, %d against %d, agrees with ${expected.source}`,
  async (a, b, aim, alpha, n) => {
    const result = await power({ baseline: a, difference: b - a, power: aim, alpha, paired: false });
    expect(result).toMatchObject({ tasks: Math.ceil(n), trials: 2 * Math.ceil(n) });
  },
);

test.each(expected.pairedPower)(
  "paired, %d against %d, is at most a twentieth over McNemar's exact size",
  async (a, b, n) => {
    const { tasks } = await power({ baseline: a, difference: b - a });
    expect([tasks >= n, tasks <= 1.05 * n]).toEqual([true, true]);
  },
);

test.each([0, 0.5, 1])(
  "with repeats correlated by %d, the test of compare has about that power",
  async (correlation) => {
    const result = await power({ baseline: 0.5, difference: -0.3, repeats: 3, correlation });
    const found = detectionRate(result, signFlipTest, 800);
    expect(found).toBeGreaterThan(0.77);
    expect(found).toBeLessThan(0.87);
    expect(result.corrected.tasks).toBeGreaterThan(result.tasks);
  },
);

test("the correlation is that of the analysis of variance, where there is one", () => {
  const of = (...hits) => correlationWithin(hits.map((k) => ({ k, n: 2 })));
  expect([of(0, 2), of(1, 1), of(0, 0), of(0, 1, 2)]).toEqual([1, 0, null, expect.closeTo(0.5)]);
});

test.each([
  [{ difference: 0.1 }, /--baseline/],
  [{ baseline: 0.3, difference: 0 }, /other than 0/],
  [{ baseline: 0.3, difference: -0.4 }, /outside 0 to 1/],
  [{ baseline: 30, difference: 0.1 }, /--baseline takes/],
  [{ baseline: 0.3, difference: 0.1, power: 1 }, /--power takes/],
  [{ baseline: 0.3, difference: 0.1, repeats: 1.5 }, /whole/],
  [{ baseline: 0.3, difference: 0.3, pairing: 0.9 }, /0.534 at most/],
  [{ baseline: 0.3, difference: 0.1, pairing: 0.1, paired: false }, /needs paired/],
])("refuses %o", (options, message) => expect(power(options)).rejects.toThrow(message));
