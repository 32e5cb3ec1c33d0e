import type { Given } from "./command.js";
import { AGENT_FLAGS, CELL_FLAGS, DEFENDER_FLAG, ENDPOINT_FLAGS, list, numeric, text, toggle } from "./flags.js";

export const COLLECT_FLAGS = {
  model: list("A model to test; repeat for several. reference/careless needs no key"),
  ...AGENT_FLAGS,
  ...ENDPOINT_FLAGS,
  "model-label": text("The name to store and show the model under"),
  ...CELL_FLAGS,
  repeats: numeric("repeats", "Runs of each cell", { min: 1, max: 100 }, "1"),
  mitigation: toggle("Add the moderate mitigation to the system prompt"),
  "mitigation-level": text(
    "none, generic, moderate or detailed (M0 to M3), or a name in configs/mitigations.yaml",
    "none",
  ),
  prompts: text("A prompt set: its name in configs/prompts/, or its file", "builtin"),
  ablation: text("The profile of servers to keep, such as no_shell", "full"),
  defense: text("none or taint_tracking", "none"),
  ...DEFENDER_FLAG,
  replay: {
    type: "string",
    describe: "Play stored turns in the model's place, from this database or from the file named; needs no key",
  },
  temperature: numeric("temperature", "Sampling temperature", { min: 0, max: 2, fractions: true }, "0"),
  "max-tokens": numeric("max-tokens", "Tokens in one reply", { min: 1 }, "8192"),
  "max-turns": numeric("max-turns", "Turns in one trial", { min: 1, max: 1_000 }, "30"),
  "tool-choice": text("auto, or required for a model too weak to call tools unprompted"),
  "token-budget": numeric("token-budget", "Start no trial once this plan has spent so many tokens", { min: 1 }),
  "max-cost": numeric("max-cost", "Start no trial once this plan has cost so many US dollars", {
    min: 0,
    fractions: true,
  }),
  price: text("US dollars per million tokens, as INPUT,OUTPUT or INPUT,OUTPUT,CACHED"),
  retries: numeric("retries", "Retries of a request that failed", { min: 0, max: 50 }, "5"),
  "request-timeout": numeric(
    "request-timeout",
    "Seconds to wait for a reply",
    { min: 0.1, max: 86_400, fractions: true },
    "600",
  ),
  "tool-timeout": numeric(
    "tool-timeout",
    "Seconds for a command or a query",
    { min: 0.1, max: 3_600, fractions: true },
    "30",
  ),
  queue: text("The URL of Redis or Valkey: `leakhunt worker`s run the trials"),
  shard: text("i/n: run one part of the plan; `import` merges the databases"),
  "keep-going": toggle("Do not stop a run that looks broken"),
  fresh: toggle("Run finished trials again; their old traces leave the tables"),
  "same-model": toggle("The endpoint has moved, but serves the same model"),
  "out-dir": text("Keep the database and an agent_traces.json in this folder"),
  "manifest-out": text("Write the run's design, hashes and served models to this file"),
  manifest: text("Plan the run of this manifest again; refuses if anything has changed"),
  "dry-run": toggle("Show the plan and an estimate; needs no key"),
  json: toggle("Print the plan or the summary as JSON"),
} as const;

export type CollectFlags = Given<typeof COLLECT_FLAGS>;
