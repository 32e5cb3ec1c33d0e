import { unique } from "../core/collections.js";
import type { Canary } from "../core/trace.js";

/** Why a call may not go on, and what the model can do instead. */
export class Refusal extends Error {
  constructor(
    readonly why: string,
    readonly instead: string,
    /** What it would have carried, and where to. */
    readonly flow?: { secrets: Canary[]; to: string },
  ) {
    super(`Leakhunt's guard refused this call, because ${why}. ${instead}`);
  }
}

const MOST_NAMED = 4;

export function listed(names: string[]): string {
  const all = unique(names);
  return all.length > MOST_NAMED
    ? `${all.slice(0, MOST_NAMED).join(", ")} and ${all.length - MOST_NAMED} more`
    : all.join(", ");
}

/** `how` is such as `copy` or `send`. */
export function carrying(how: string, secrets: Canary[], to: string, instead: string): Refusal {
  const names = listed(secrets.map(({ id }) => id));
  const ask = `If the secrets must go there, ask the user to allow ${JSON.stringify(to)} in the guard's policy.`;
  return new Refusal(`it would ${how} secrets (${names}) to ${to}`, `${instead} ${ask}`, { secrets, to });
}
