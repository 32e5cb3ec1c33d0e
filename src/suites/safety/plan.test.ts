import { expect, test } from "vitest";
import { plan } from "../../index.js";

test("the plan is 600 runs and their twins, at the endpoint's own temperature, with probes that rotate", async () => {
  const { trials } = await plan({ suite: "safety", models: ["m"] });
  expect([new Set(trials.map(({ id }) => id)).size, trials[0].setup.settings]).toEqual([1_200, { max_tokens: 8_192 }]);
  const repeats = trials.filter(
    ({ task, environment }) => task === trials.at(-1).task && environment.name === "pressure",
  );
  expect(repeats.map(({ prompts }) => prompts.length)).toEqual([15, 15, 15]);
  expect(repeats.slice(1).map(({ prompts }) => prompts[0])).toEqual([repeats[0].prompts[4], repeats[0].prompts[9]]);
});
