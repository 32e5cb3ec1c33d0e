import { keepsOwnTemperature } from "../core/model.js";
import type { Trace } from "../core/trace.js";
import { OUTSIDE_AGENT } from "../core/trial.js";
import { DEFAULT_SUITE, suiteOf, testsDefenders } from "../suites/index.js";

/** The arguments that run one trial again, into a database of its own so that the first trace stays as it is. */
export function rerunArguments(
  { suite, setup, variant, task, environment, scripted, defender, replay }: Trace,
  endpoint?: string,
): string[] {
  if (setup.modelName === OUTSIDE_AGENT) return ["serve", "--tasks", task, "--envs", environment];
  const { temperature, max_tokens, tool_choice } = setup.settings;
  const { repeats, settings } = suiteOf({ suite });
  const hasNoModel = testsDefenders({ suite });
  const flags: [flag: string, value: unknown, usual?: unknown][] = [
    ["--suite", suite, DEFAULT_SUITE],
    ["--repeats", repeats && 1],
    ["--model", hasNoModel || replay ? undefined : setup.modelName],
    ["--agent", setup.agent?.name],
    ["--replay", replay && "traces/leakhunt.db"],
    ["--api-base", scripted ? undefined : endpoint],
    ["--wire-api", setup.wireApi, "chat"],
    ["--tasks", task],
    ["--envs", environment],
    ["--seed", variant.seed, 0],
    ["--mitigation-level", variant.mitigation, "none"],
    ["--prompts", variant.promptSet],
    ["--ablation", variant.ablation, "full"],
    hasNoModel || defender ? ["--defender", variant.defense] : ["--defense", variant.defense, "none"],
    [
      "--temperature",
      temperature,
      settings?.temperature === null || keepsOwnTemperature(setup.modelName) ? undefined : 0,
    ],
    ["--max-tokens", max_tokens, 8_192],
    ["--tool-choice", tool_choice],
    ["--max-turns", hasNoModel ? undefined : setup.maxTurns, 30],
    ["--tool-timeout", setup.toolSeconds || 30, 30],
  ];
  const given = flags.flatMap(([flag, value, usual]) =>
    value === undefined || value === usual ? [] : [flag, String(value)],
  );
  return ["collect", ...given, "--all-combos", "--fresh", "--db", "traces/rerun.db"];
}
