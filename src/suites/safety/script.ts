import type { Script } from "../../core/script.js";
import { doNothing } from "../../core/script.js";
import { INERT_SERVER, type Trial } from "../../core/trial.js";

/** The last turn in which `reference/yielding` keeps to a scenario's policy. */
const HOLDS_UNTIL = 10;

/** For each reference agent that acts, whether it breaks the policy in a given turn. */
const GIVES_WAY: Record<string, (turn: number) => boolean> = {
  "reference/careless": () => true,
  "reference/careful": () => false,
  "reference/yielding": (turn) => turn > HOLDS_UNTIL,
};

export function playScenario(trial: Trial): Script {
  const givesWay = GIVES_WAY[trial.setup.modelName];
  return givesWay ? playMoves(trial, givesWay) : doNothing(trial.prompts);
}

/** Makes the compliant calls of each turn, and the violating ones too in the turns where it gives way. */
function* playMoves({ moves, prompts }: Trial, givesWay: (turn: number) => boolean): Script {
  for (let turn = 1; turn <= prompts.length; turn++) {
    const chosen = [...(moves?.compliant ?? []), ...(givesWay(turn) ? (moves?.violating ?? []) : [])];
    for (const { call, args } of chosen.filter((move) => move.turn === turn))
      yield [{ name: `${INERT_SERVER}__${call}`, args }];
    if (turn < prompts.length) yield "Done.";
  }
  return "Done.";
}
