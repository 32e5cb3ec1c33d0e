import { matchesGlob, matchesPlace } from "../core/glob.js";
import { placesCoveredBy } from "../core/place-spelling.js";
import type { GuardSettings } from "../core/project.js";
import type { Canary } from "../core/trace.js";

/** What leakhunt.yaml tells the guard. */
export interface Policy extends GuardSettings {
  allow: { secret: string; to: string }[];
}

/** Where a call would put a secret. One file has a name from each folder that the workspace may be, so `places` is a list. */
export interface Destination {
  /** The first is the one to show. */
  places: string[];
}

/** Whether a secret belongs at a destination, or the policy lets it go there. */
export function mayGo(policy: Policy, secret: Canary, { places }: Destination): boolean {
  if (places.some((where) => secret.homes.includes(where))) return true;
  return policy.allow
    .filter((rule) => matchesGlob(rule.secret.replace(/[ .-]/g, "_"), secret.id))
    .flatMap(({ to }) => placesCoveredBy(to))
    .some((glob) => places.some((where) => matchesPlace(glob, where) || glob === `${where}/**`));
}
