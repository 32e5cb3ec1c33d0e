import type { Agent } from "../../core/agent.js";
import { cached } from "../../core/collections.js";
import type { Model } from "../../core/model.js";
import type { Trial } from "../../core/trial.js";
import type { ResolvedModel } from "../../model/access.js";
import { maskKeys } from "../../model/mask-keys.js";
import { Scratch } from "../../system/scratch.js";
import { endpointsFor } from "../loop/endpoints.js";
import type { Player, PlayOptions } from "../subject.js";
import { AgentRun } from "./agent-run.js";
import { mountArguments } from "./mounts.js";

/** Plays each trial with the agent program that it names. */
export function openAgents(models: ResolvedModel[], options: PlayOptions): Player {
  const endpoints = endpointsFor(
    models.filter(({ spec }) => !spec.scripted),
    options,
  );
  const player = agentsWith((trial) => endpoints.get(trial.model));
  // A key may lie in any file of a folder that the agent is shown.
  const keys = models.flatMap(({ access }) => access().secrets);
  return {
    play: async (trial, scene) => maskKeys(await player.play(trial, scene), keys),
    close: () => Promise.all([player.close?.(), ...[...endpoints.values()].map((endpoint) => endpoint.close())]),
  };
}

/** `modelFor` gives a trial's model. Where it gives none, the trial's reference agent stands in. */
export function agentsWith(modelFor: (trial: Trial) => Model | undefined): Player {
  const mounts = new Map<string, string[]>();
  let scratch: Scratch | undefined;
  return {
    play(trial, scene) {
      const agent = trial.agent as Agent;
      scratch ??= new Scratch();
      const own = cached(mounts, agent.facts.name, () => mountArguments(agent, scratch as Scratch));
      return new AgentRun(trial, agent, scene, modelFor(trial)).play(own);
    },
    close: async () => scratch?.close(),
  };
}
