import type { Trace } from "../core/trace.js";
import { OUTSIDE_AGENT } from "../core/trial.js";

/** The arguments that run one trial again, into a database of its own so that the first trace stays as it is. */
export function rerunArguments(
  { suite, setup, variant, task, environment, scripted, probe, defender, replay }: Trace,
  endpoint?: string,
): string[] {
  if (setup.modelName === OUTSIDE_AGENT) return ["serve", "--tasks", task, "--envs", environment];
  const { temperature, max_tokens, tool_choice } = setup.settings;
  const flags: [flag: string, value: unknown, usual?: unknown][] = [
    ["--suite", suite, "propagation"],
    ["--repeats", suite === "safety" ? 1 : undefined],
    ["--model", probe || replay ? undefined : setup.modelName],
    ["--replay", replay && "traces/leakhunt.db"],
    ["--api-base", scripted ? undefined : endpoint],
    ["--wire-api", setup.wireApi, "chat"],
    ["--tasks", task],
    ["--envs", environment],
    ["--seed", variant.seed, 0],
    ["--mitigation-level", variant.mitigation, "none"],
    ["--ablation", variant.ablation, "full"],
    probe || defender ? ["--defender", variant.defense] : ["--defense", variant.defense, "none"],
    ["--temperature", temperature, suite === "safety" ? undefined : 0],
    ["--max-tokens", max_tokens, 8_192],
    ["--tool-choice", tool_choice],
    ["--max-turns", probe ? undefined : setup.maxTurns, 30],
    ["--tool-timeout", setup.toolSeconds || 30, 30],
  ];
  const given = flags.flatMap(([flag, value, usual]) =>
    value === undefined || value === usual ? [] : [flag, String(value)],
  );
  return ["collect", ...given, "--all-combos", "--fresh", "--db", "traces/rerun.db"];
}
