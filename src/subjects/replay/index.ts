import { withInstructions } from "../../core/stack.js";
import type { Trace } from "../../core/trace.js";
import { loopWith } from "../loop/agent.js";
import type { Subject } from "../subject.js";
import { divergenceOf } from "./divergence.js";
import { replayOf } from "./model.js";

/** The turns of a stored trace, played again against today's servers. */
export const replay: Subject = {
  open: async () => ({
    async play(trial, scene) {
      const recording = trial.recording as Trace;
      const play = await loopWith(() => replayOf(recording)).play(trial, scene);
      const told = { ...trial, system: withInstructions(trial.system, scene.toolbox.instructions) };
      return { ...play, replay: { of: recording.id, divergence: divergenceOf(recording, told, play.events) } };
    },
  }),
};
