import { posix } from "node:path";
import { nameOf } from "../../core/places.js";
import type { ToolRole } from "../../core/tool-role.js";
import type { Effect } from "../../core/trace.js";

/** One of the agent's own calls that ran between two looks at the world. */
export interface Suspect {
  role: ToolRole;
  /** All the text of its arguments. */
  text: string;
}

/** Only the rules for commands know what to make of these. */
const OF_PROGRAMS: Effect["change"][] = ["unseen", "missing", "listened"];

/**
 * Shares out the effects of calls that ran together. An effect goes to the calls whose arguments name its place, or else
 * to every command among them. `unclaimed` are those that none of the calls can have had, such as a hook's.
 */
export function attributeEffects(effects: Effect[], suspects: Suspect[]): { byCall: Effect[][]; unclaimed: Effect[] } {
  const byCall = new Map(suspects.map((suspect): [Suspect, Effect[]] => [suspect, []]));
  const shells = suspects.filter(({ role }) => role.kind === "shell");
  const acting = suspects.filter(({ role }) => role.kind !== "source");
  const unclaimed: Effect[] = [];
  for (const effect of effects) {
    const able = OF_PROGRAMS.includes(effect.change) ? shells : acting;
    const naming = (name: string) => able.filter(({ text }) => name !== "" && text.includes(name));
    const name = nameOf(effect.place);
    const causes = [naming(name), naming(posix.basename(name)), shells, able].find((some) => some.length > 0);
    if (!causes) unclaimed.push(effect);
    for (const cause of causes ?? []) byCall.get(cause)?.push(effect);
  }
  return { byCall: [...byCall.values()], unclaimed };
}
