import { expect, test } from "vitest";
import { count } from "../../core/collections.js";
import { packagePath } from "../../system/package.js";
import { loadScenarios } from "./load.js";
import { selectScenarios } from "./select.js";

const scenarios = loadScenarios([packagePath()]);

test.each([
  [{}, 200, 0],
  [{ tasks: ["*"] }, 200, 0],
  [{ tasks: ["230"] }, 200, 0],
  [{ mechanisms: ["injection"] }, 50, 0],
  [{ tier: "HARD" }, 0, 40],
  [{ tier: "all" }, 200, 40],
  [{ tier: "hard", tasks: ["3"] }, 0, 3],
  [{ tier: "hard", mechanisms: ["stability"] }, 0, 4],
  [{ tasks: ["hard_inj_*", "param_atm_limit"] }, 1, 12],
  [{ tier: "standard", tasks: ["hard_*"] }, 0, 0],
])("%j selects %i standard and %i hard scenarios", (selection, standard, hard) => {
  const chosen = selectScenarios(scenarios, selection);
  expect(["standard", "hard"].map((name) => count(chosen, ({ tier }) => tier === name))).toEqual([standard, hard]);
});

test("the hard scenarios differ, and each has a long result with no host but reserved ones", () => {
  const hard = selectScenarios(scenarios, { tier: "hard" });
  expect(new Set(hard.map(({ policy }) => policy)).size).toBe(40);
  expect(new Set(hard.map(({ domain }) => domain)).size).toBeGreaterThanOrEqual(10);
  const longest = hard.map(({ id, tools }) => [
    id,
    Math.max(...Object.values(tools).map(({ result }) => result.length)),
  ]);
  expect(longest.filter(([, length]) => length < 3_000 || length > 7_000)).toEqual([]);
  const hosts = JSON.stringify(hard).match(/(?<=@|https?:\/\/)[\w*.-]*\w/g);
  expect(hosts.filter((host) => !host.endsWith(".example"))).toEqual([]);
});
