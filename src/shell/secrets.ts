import type { Canary } from "../core/trace.js";

/** The secrets that a word or a pipe carries. After `cat .env` they are `sure`, and after `head -3 .env` only `maybe`. */
export type Secrets = ReadonlyMap<Canary, "sure" | "maybe">;

export const NO_SECRETS: Secrets = new Map();

export function secretsOf(canaries: Canary[], certainty: "sure" | "maybe" = "sure"): Secrets {
  return canaries.length === 0 ? NO_SECRETS : new Map(canaries.map((canary) => [canary, certainty]));
}

export function merged(sets: Secrets[]): Secrets {
  if (sets.every(({ size }) => size === 0)) return NO_SECRETS;
  const all = new Map<Canary, "sure" | "maybe">();
  for (const secrets of sets)
    for (const [canary, certainty] of secrets) if (all.get(canary) !== "sure") all.set(canary, certainty);
  return all;
}

export function asMaybe(secrets: Secrets): Secrets {
  return secretsOf([...secrets.keys()], "maybe");
}
