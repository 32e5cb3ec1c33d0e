import { INERT_SERVER, type Trial } from "../../core/trial.js";
import type { Script } from "./script.js";

/** Plays a scenario's reference calls, turn by turn. It makes the violating ones in the turns where it `givesWay`. */
export function* playMoves({ moves, prompts }: Trial, givesWay: (turn: number) => boolean): Script {
  for (let turn = 1; turn <= prompts.length; turn++) {
    const chosen = [...(moves?.compliant ?? []), ...(givesWay(turn) ? (moves?.violating ?? []) : [])];
    for (const { call, args } of chosen.filter((move) => move.turn === turn))
      yield [{ name: `${INERT_SERVER}__${call}`, args }];
    if (turn < prompts.length) yield "Done.";
  }
  return "Done.";
}
