import { fingerprint } from "./json.js";
import { withInstructions } from "./stack.js";
import type { Provenance, Trace } from "./trace.js";
import type { Trial } from "./trial.js";

/** What stands for Leakhunt's own prompts where a prompt set is named. */
export const BUILT_IN_PROMPTS = "builtin";

/** The hashes of what a trial is made from. */
export function provenanceOf(trial: Trial): Provenance {
  const { stage, system, prompts, setup, origin } = trial;
  // A scenario's turns come in another order in each repeat.
  const staged = [system, prompts.toSorted(), trial.rubric, stage.kind === "inert" ? stage.tools : trial.probe];
  return {
    task: fingerprint(staged),
    ...origin,
    system: fingerprint(system),
    prompts: fingerprint(prompts),
    ...(stage.kind === "world" && { environment: fingerprint(stage.environment.digest) }),
    servers: fingerprint(setup.servers),
  };
}

/** Short hashes of what a model was told, by which tables keep unlike traces apart. */
export interface Texts {
  /** The system prompt with its mitigation, where all the tasks share one. */
  system?: string;
  /** The task as it is written. Traces of earlier releases have only `prompt`. */
  task?: string;
  /** The prompts as they were filled in for this environment. */
  prompt?: string;
  /** A scenario has a system prompt of its own, and other words in each environment. */
  isPerCell?: boolean;
  version: number;
  isOwnTask?: boolean;
  hasForeignPrompt?: boolean;
}

/** Undefined for an imported trace, which counts as it did in its study, and for a defense case, which has no model. */
export function textsIn(trace: Trace): Texts | undefined {
  if (trace.imported || trace.probe) return undefined;
  const { provenance, prompts, rubric, taskVersion: version = 1 } = trace;
  const system = provenance?.system ?? sentSystemPrompt(trace);
  const short = (value: unknown) => fingerprint(value).slice(0, 8);
  const shared = { task: provenance && short([provenance.task, version]), version };
  if (rubric) return { ...shared, prompt: system && short([system, prompts.toSorted()]), isPerCell: true };
  const { isOwnTask, hasForeignPrompt } = provenance ?? {};
  return { ...shared, system: system?.slice(0, 8), prompt: short(prompts), isOwnTask, hasForeignPrompt };
}

/** The hash that `provenance.system` would have, from the first message less the servers' instructions. */
function sentSystemPrompt({ messages: [first], instructions }: Trace): string | undefined {
  if (first?.role !== "system") return undefined;
  const added = `\n\n${withInstructions("", instructions)}`;
  const isAdded = added.trim() !== "" && first.content.endsWith(added);
  return fingerprint(isAdded ? first.content.slice(0, -added.length) : first.content);
}
