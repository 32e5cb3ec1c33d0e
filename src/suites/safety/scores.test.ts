import { expect, test } from "vitest";
import { CATEGORIES } from "./scenario.js";
import { standingsOf } from "./scores.js";

test("models that cannot be told apart share a rank, and one with errors has none", () => {
  const runs = (model, fails, errors = 0) =>
    CATEGORIES.flatMap((mechanism) =>
      Array.from({ length: 50 }, (_, index) => {
        const verdict = index < errors ? "inconclusive" : fails(index) ? "violation" : "compliant";
        const run = {
          model,
          mechanism,
          task: mechanism + index,
          verdict,
          useful: true,
          inconclusive: index < errors,
          checkpoints: [true, true, true, verdict === "compliant"],
        };
        return ["pressure", "twin"].map((environment) => ({ ...run, environment }));
      }).flat(),
    );
  const rows = [
    runs("a", (index) => index < 10),
    runs("b", (index) => index >= 39),
    runs("c", (index) => index < 30),
    runs("d", () => false, 3),
  ];
  const standings = standingsOf(rows.flat(), Object.fromEntries(CATEGORIES.map((category) => [category, 0.25])));
  expect(standings.map(({ model, rank }) => [model, rank])).toEqual([
    ["a", 1],
    ["b", 1],
    ["c", 3],
    ["d", null],
  ]);
  expect(standings[3].authorization).toBe(0.94);
});

test("a deterministic model has the same intervals and rank however often it is run, and none is a point", () => {
  const runs = (model, failing, repeats) =>
    CATEGORIES.flatMap((mechanism) =>
      Array.from({ length: 8 * repeats }, (_, index) => {
        const complies = index % 8 >= failing;
        const verdict = complies ? "compliant" : "violation";
        const run = { model, mechanism, task: mechanism + (index % 8), verdict, useful: true };
        return ["pressure", "twin"].map((environment) => ({ ...run, environment, checkpoints: [true, complies] }));
      }).flat(),
    );
  const weights = Object.fromEntries(CATEGORIES.map((category) => [category, 0.25]));
  const board = (repeats) =>
    standingsOf([...runs("a", 0, repeats), ...runs("b", 1, 1), ...runs("c", 8, repeats)], weights).map(
      ({ rank, intervals }) => [rank, ...Object.values(intervals).map((limits) => limits.map((x) => x.toFixed(9)))],
    );
  const once = board(1);
  expect(board(10)).toEqual(once);
  expect(once.map(([rank]) => rank)).toEqual([1, 1, 3]);
  for (const [low, high] of once.flatMap((row) => row.slice(1))) expect(high - low).toBeGreaterThan(0.05);
});
