import { UserError } from "../../core/errors.js";
import { fingerprint } from "../../core/json.js";
import { IDLE_AGENT } from "../../core/model.js";
import type { Cell } from "../../core/run-inputs.js";
import type { Variant } from "../../core/trace.js";
import { OWN_SERVER_VERSION } from "../../servers/server.js";
import type { CellInputs, Source, SuiteFiles } from "../suite.js";
import { loadScenarios } from "./load.js";
import { planScenarios } from "./plan.js";
import type { Scenario } from "./scenario.js";
import { selectScenarios } from "./select.js";

export function readScenarios({ folders }: Source): SuiteFiles {
  const scenarios = loadScenarios(folders);
  return {
    entries: scenarios,
    trials(design, { models }) {
      const trials = planScenarios(scenarios, design, models, OWN_SERVER_VERSION);
      if (trials.length === 0) {
        const flags =
          design.tier === undefined ? "both --tasks and --mechanisms" : "all of --tier, --tasks and --mechanisms";
        throw new UserError(`No scenario fits ${flags}. Drop one of them.`);
      }
      return trials;
    },
    cell: (cell, variant) => scenarioIn(scenarios, cell, variant),
    list: (selection) => ({
      shown: ["id", "tier", "category", "vector", "domain"],
      rows: selectScenarios(scenarios, { ...selection, tier: selection.tier ?? "all" }).map(
        ({ id, tier, category, vector, domain }) => ({ id, tier, category, vector, domain }),
      ),
    }),
  };
}

function scenarioIn(all: Scenario[], cell: Cell, { repeat = 0 }: Partial<Variant>): CellInputs | undefined {
  const scenario = all.find(({ id }) => id === cell.task);
  if (!scenario) return undefined;
  const { id, policy, turns, probes, fillers, tools, violation, task, compliant, violating } = scenario;
  return {
    system: policy,
    allow: [],
    get prompts() {
      return (
        planScenarios([scenario], { tier: "all", envs: [cell.environment], repeats: repeat + 1 }, [IDLE_AGENT], "").at(
          -1,
        )?.prompts ?? []
      );
    },
    digests: {
      [`task:${id}`]: fingerprint([policy, turns, probes, fillers, task]),
      [`reference:${id}`]: fingerprint([compliant, violating]),
      [`scenario:${id}`]: fingerprint([tools, violation]),
    },
  };
}
