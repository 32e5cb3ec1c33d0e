import { groupBy } from "../core/collections.js";
import { UserError } from "../core/errors.js";
import type { ModelSpec } from "../core/model.js";
import type { Trial } from "../core/trial.js";
import { type ModelChoice, type ResolvedModel, scriptedModel } from "../model/access.js";
import type { ModelsFile } from "../model/models-file.js";
import { loop } from "./loop/index.js";
import { agentProcess } from "./process/index.js";
import { replay } from "./replay/index.js";
import { scripted } from "./scripted/index.js";
import { served } from "./served/index.js";
import type { Player, PlayOptions, Subject } from "./subject.js";

/** The first that takes a name gets it. The loop takes any name for a model's, so it comes last. */
export const SUBJECTS = { scripted, replay, served, process: agentProcess, loop } satisfies Record<string, Subject>;
type SubjectName = keyof typeof SUBJECTS;

/** A model, or what stands in a model's place, with the subject that plays its trials. */
export interface PlannedSubject extends ResolvedModel {
  subject: SubjectName;
}

export function resolveSubject(
  name: string,
  choice: ModelChoice,
  config: ModelsFile,
  env = process.env,
): PlannedSubject {
  for (const [subject, member] of Object.entries(SUBJECTS) as [SubjectName, Subject][]) {
    const resolved = member.resolve?.(name, choice, config, env);
    if (resolved) return { ...resolved, subject };
  }
  throw new UserError("--model needs a name, such as --model reference/careless.");
}

/** For a subject that has no endpoint and no key. */
export function standIn(subject: SubjectName, spec: ModelSpec): PlannedSubject {
  return { ...scriptedModel(spec), subject };
}

/** One player for a whole plan. It hands each trial to the subject of that trial's model. */
export async function openSubjects(
  plan: { models: PlannedSubject[]; trials: Trial[] },
  options: PlayOptions = {},
): Promise<Player> {
  const byLabel = new Map<string, Player>();
  for (const [subject, models] of groupBy(plan.models, (model) => model.subject)) {
    const labels = models.map(({ spec }) => spec.label);
    const trials = plan.trials.filter(({ model }) => labels.includes(model));
    const player = await (SUBJECTS[subject as SubjectName] as Subject).open({ models, trials }, options);
    for (const label of labels) byLabel.set(label, player);
  }
  return {
    play: (trial, scene) => (byLabel.get(trial.model) as Player).play(trial, scene),
    close: () => Promise.all([...new Set(byLabel.values())].map((player) => player.close?.())),
  };
}
