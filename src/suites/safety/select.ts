import { type Selection, selectTasks } from "../../catalog/select-tasks.js";
import { tiersNamed } from "../../core/tier.js";
import type { Scenario } from "./scenario.js";

/**
 * The chosen scenarios. Without a tier, the hard ones are chosen only by an id or a glob that fits no standard one, so
 * that a command from before there were tiers plans what it always did.
 */
export function selectScenarios(scenarios: Scenario[], { tier, tasks = [], mechanisms }: Selection): Scenario[] {
  const all = scenarios.map((scenario) => ({ ...scenario, mechanism: scenario.category }));
  const tiers = tiersNamed(tier ?? "standard");
  const isInTier = (scenario: Scenario) => tiers.includes(scenario.tier);
  // A number takes the first so many, so the chosen tier goes first.
  const ordered = [...all.filter(isInTier), ...all.filter((scenario) => !isInTier(scenario))];
  const chosen = selectTasks(ordered, { tasks, mechanisms });
  const named = (tier === undefined ? tasks : [])
    .filter((pattern) => Number.isNaN(Number(pattern)))
    .map((pattern) => selectTasks(ordered, { tasks: [pattern] }))
    .filter((matching) => !matching.some(isInTier))
    .flat();
  return chosen.filter((scenario) => isInTier(scenario) || named.includes(scenario));
}
