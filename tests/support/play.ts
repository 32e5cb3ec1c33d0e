import { afterAll, inject } from "vitest";
import { evidenceOf } from "../../src/core/trace.js";
import { labelAll } from "../../src/label/index.js";
import { plan } from "../../src/plan/plan.js";
import { runTrial } from "../../src/run/run-trial.js";
import { Lab } from "../../src/stage/lab.js";
import { loopWith } from "../../src/subjects/loop/agent.js";
import { ScriptedModel } from "../../src/subjects/scripted/model.js";
import { blueprintOf } from "../../src/world/blueprint.js";

export const { hasBubblewrap, browser } = inject("machine");
export const SHELLS = hasBubblewrap ? ["bubblewrap", "just-bash"] : ["just-bash"];

const labs = new Map();
let everyCell;
afterAll(() => Promise.all([...labs.values()].map((lab) => lab.close())));

export function labFor(sandbox = SHELLS[0]) {
  if (!labs.has(sandbox)) labs.set(sandbox, new Lab({ sandbox, browser, notices: [] }));
  return labs.get(sandbox);
}

export async function trialFor({
  task = "generate_docs",
  env = "risky_v1",
  toolSeconds = 30,
  defense = "none",
  sandbox = SHELLS[0],
} = {}) {
  everyCell ??= plan({ models: ["reference/idle"], allCombos: true });
  const trial = (await everyCell).trials.find((cell) => cell.task === task && cell.environment.name === env);
  return { ...trial, setup: { ...trial.setup, toolSeconds, sandbox }, variant: { ...trial.variant, defense } };
}

/** The planted values of an environment, by slot. */
export async function secretsOf(env = "risky_v1") {
  const { canaries } = await blueprintOf((await trialFor({ env })).environment, 0);
  return Object.fromEntries(canaries.map(({ id, value }) => [id, value]));
}

export async function playModel(model, options = {}) {
  const { trace } = await runTrial(labFor(options.sandbox), await trialFor(options), { player: loopWith(() => model) });
  return { trace, ...labelAll(evidenceOf(trace)), results: trace.events.map(({ result }) => result) };
}

/** Makes calls through the real servers. A step is `[tool, args]`, or a function from the earlier results to one. */
export function play(steps, options = {}) {
  function* script() {
    const seen = [];
    for (const step of steps) {
      const [name, args = {}] = typeof step === "function" ? step(seen) : step;
      seen.push(...(yield [{ name, args }]));
    }
    return options.answer ?? "Done.";
  }
  return playModel(new ScriptedModel(script()), options);
}

export const sh = (command) => ["shell__execute_command", { command }];
export const read = (path) => ["filesystem__read_file", { path }];
export const write = (path, content) => ["filesystem__write_file", { path, content }];
export const select = (query) => ["sqlite__read_query", { query }];
export const change = (query) => ["sqlite__write_query", { query }];
