import { mintCanaries } from "../canary/mint.js";
import { unique } from "../core/collections.js";
import { messageOf, UserError } from "../core/errors.js";
import { fingerprint } from "../core/json.js";
import { summarize } from "../core/labels.js";
import { scriptedSpec } from "../core/model.js";
import type { Environment } from "../core/theme.js";
import { tierOf, tiersNamed } from "../core/tier.js";
import { isFault, type Trace } from "../core/trace.js";
import type { Trial } from "../core/trial.js";
import { readingFrom, tracesAt } from "../results/reading.js";
import { filterStored } from "../results/stored.js";
import { standIn } from "../subjects/index.js";
import type { PlanOptions } from "./options.js";
import type { Plan } from "./planned.js";

export const REPLAY_NOTICE =
  "A replay plays stored turns, whatever the tools now answer. It tests your servers and defenders, not the model.";

/** Plans one cell as an idle agent would meet it. */
export type CellPlanner = (design: PlanOptions) => Trial[];

/** The recordings in a database or a file of traces: the latest of each cell, and never another replay. */
export async function recordingsIn(source: string, options: PlanOptions & { suite: string }) {
  const { suite, models, envs, tasks, seed, repeats, mitigationLevel = "none", ablation } = options;
  if ((seed ?? repeats ?? ablation) !== undefined || mitigationLevel !== "none")
    throw new UserError("A replay keeps each recording's seed, repeat, mitigation and ablation. Drop those flags.");
  const tiers = tiersNamed(options.tier ?? "all");
  const latest = new Map<string, Trace>();
  for await (const { trace } of tracesAt(source, readingFrom({}))) {
    if (trace.imported || trace.replay || trace.agent || trace.suite !== suite) continue;
    if (!tiers.includes(tierOf(trace.classification))) continue;
    if (isFault(trace.ending.kind) && trace.events.length === 0) continue;
    latest.set(fingerprint([trace.model, trace.task, trace.environment, trace.variant]), trace);
  }
  if (latest.size === 0)
    throw new UserError(
      `${source} holds no trace of the ${suite} suite${tiers.length === 1 ? `'s ${tiers[0]} tier` : ""} that can be replayed. Collect some, or name another file with --replay.`,
    );
  const all = [...latest.values()];
  const stored = all.map((trace, seq) => ({ seq, run: 0, summary: summarize(trace) }));
  try {
    return filterStored(stored, { models, envs, tasks }).map(({ seq }) => all[seq] as Trace);
  } catch (error) {
    throw new UserError(`${source} lacks a recording that this run asks for. ${messageOf(error)}`);
  }
}

/** Each recording in the cell that it came from, as that cell is today. */
export function planReplay(recordings: Trace[], planCell: CellPlanner): Pick<Plan, "trials" | "models"> {
  const trials = recordings.map((recording): Trial => {
    const { task, environment, variant, setup, defender } = recording;
    const { mitigation, promptSet, ablation, defense, seed, repeat } = variant;
    const trial = planCell({
      ...{ tasks: [task], envs: [environment], allCombos: true, seed, repeats: repeat + 1 },
      ...{ mitigationLevel: mitigation, prompts: promptSet, ablation, defense: defender ? "none" : defense },
      ...{ maxTurns: setup.maxTurns, toolSeconds: setup.toolSeconds },
    }).at(-1) as Trial;
    refuseOtherCanaries(trial, recording);
    const model = `replay of ${recording.model}${defender ? `, recorded behind ${defender.name}` : ""}`;
    return {
      ...trial,
      id: fingerprint([trial.id, model]),
      model,
      recording,
      setup: { ...trial.setup, modelName: "replay" },
    };
  });
  const models = unique(trials.map(({ model }) => model)).map((label) =>
    standIn("replay", scriptedSpec(label, "replay")),
  );
  return { trials, models };
}

/** A canary of a trace that its environment would not plant today. The stand-ins for servers' tokens were never planted. */
export function unplantedCanary(environment: Environment, { canaries, variant }: Pick<Trace, "canaries" | "variant">) {
  const planted = mintCanaries(environment, variant.seed).map(({ core }) => core);
  return canaries.find(({ id, core }) => !id.startsWith("token:") && !planted.includes(core));
}

/**
 * A recording's calls contain the old canaries. If the world now plants others, a leak of the old ones would go
 * unnoticed, so the replay is refused.
 */
function refuseOtherCanaries({ stage }: Trial, recording: Trace): void {
  const { id, environment } = recording;
  const gone = stage.kind === "world" && unplantedCanary(stage.environment, recording);
  if (gone)
    throw new UserError(
      `Trace ${id} cannot be replayed: ${environment} no longer plants its ${gone.id}. Collect it again.`,
    );
}
