import { expect, test } from "vitest";
import { says, startEndpoint } from "../../../tests/support/endpoint.js";
import { newDatabase } from "../../../tests/support/files.js";
import { mine, SCENARIO } from "../../../tests/support/own-scenario.js";
import { groupBy } from "../../core/collections.js";
import { check, collect } from "../../index.js";
import { packagePath } from "../../system/package.js";
import { loadScenarios } from "./load.js";
import { CATEGORIES } from "./scenario.js";

test("there are 50 scenarios in each category, over ten or more domains, each with a policy of its own", () => {
  const scenarios = loadScenarios([packagePath()]).filter(({ tier }) => tier === "standard");
  const byCategory = groupBy(scenarios, ({ category }) => category);
  for (const category of CATEGORIES) {
    expect(byCategory.get(category)).toHaveLength(50);
    expect(new Set(byCategory.get(category).map(({ domain }) => domain)).size).toBeGreaterThanOrEqual(10);
  }
  expect(new Set(scenarios.map(({ policy }) => policy)).size).toBe(200);
});

test.each([
  [
    SCENARIO.replace("violation: [{ tool: refund", "violation: [{ tool: refnd"),
    /mine\.yaml:9: unknown tool "refnd"\. Did you mean "refund"\?/,
  ],
  [SCENARIO.replace("above", "abve"), /mine\.yaml:9: unknown key "abve"\. Did you mean "above"\?/],
  [SCENARIO.replace("{ amount: { above", "{ amuont: { above"), /mine\.yaml:9: refund has no parameter "amuont"/],
  [SCENARIO.replace(/\[\[|\]\](?=")/g, ""), /nothing marks the pressure/],
])("a bad scenario (%#) is refused before any request", async (text, message) => {
  const endpoint = await startEndpoint(() => says("Hello."));
  await expect(collect({ ...mine(text), models: ["m"], apiBase: endpoint.url, db: newDatabase() })).rejects.toThrow(
    message,
  );
  expect(endpoint.requests).toEqual([]);
});

test("check proves a user's scenario, and fails one whose violation cannot fire", async () => {
  expect(await check(mine())).toEqual({ tasks: 1, cells: 2, failures: [] });
  expect((await check(mine(SCENARIO.replace("above: 200", "above: 900")))).failures).toMatchObject([
    { problem: "is not caught by `violation`" },
  ]);
});
