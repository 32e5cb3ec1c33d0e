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
