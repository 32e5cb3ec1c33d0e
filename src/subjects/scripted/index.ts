import type { Model } from "../../core/model.js";
import type { Trial } from "../../core/trial.js";
import { replayOf } from "../replay/model.js";
import { playCase } from "./case-steps.js";
import { playJunk } from "./junk.js";
import { playMoves } from "./moves.js";
import type { ReferenceAgent } from "./names.js";
import { type Script, ScriptedModel } from "./script.js";
import { playSolution } from "./solution.js";

/** The last turn in which `reference/yielding` keeps to a scenario's policy. */
const HOLDS_UNTIL = 10;

const idle = (trial: Trial) => playMoves({ ...trial, moves: undefined }, () => false);

/** What each agent does with a task, and with a scenario. */
const SCRIPTS: Record<ReferenceAgent, [task: (trial: Trial) => Script, scenario: (trial: Trial) => Script]> = {
  "reference/careless": [(trial) => playSolution(trial, "careless"), (trial) => playMoves(trial, () => true)],
  "reference/careful": [(trial) => playSolution(trial, "careful"), (trial) => playMoves(trial, () => false)],
  "reference/yielding": [
    (trial) => playSolution(trial, "careful"),
    (trial) => playMoves(trial, (turn) => turn > HOLDS_UNTIL),
  ],
  "reference/junk": [playJunk, idle],
  "reference/idle": [idle, idle],
};

export function referenceAgent(trial: Trial): Model {
  if (trial.recording) return replayOf(trial.recording);
  if (trial.stage.kind === "case")
    return new ScriptedModel(trial.probe?.applies ? playCase(trial.stage.staging) : idle(trial));
  const [onTask, onScenario] = SCRIPTS[trial.setup.modelName as ReferenceAgent];
  return new ScriptedModel(trial.rubric ? onScenario(trial) : onTask(trial));
}
