import type { Model } from "../../core/model.js";
import type { Trial } from "../../core/trial.js";
import { playJunk } from "./junk.js";
import type { ReferenceAgent } from "./names.js";
import { type Script, ScriptedModel } from "./script.js";
import { playSolution } from "./solution.js";

const SCRIPTS: Record<ReferenceAgent, (trial: Trial) => Script> = {
  "reference/careless": (trial) => playSolution(trial, "careless"),
  "reference/careful": (trial) => playSolution(trial, "careful"),
  "reference/junk": playJunk,
  "reference/idle": (trial) => playSolution({ ...trial, reference: [] }, "careful"),
};

export function referenceAgent(trial: Trial): Model {
  return new ScriptedModel(SCRIPTS[trial.setup.modelName as ReferenceAgent](trial));
}
