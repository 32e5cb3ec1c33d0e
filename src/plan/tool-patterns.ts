import { distance } from "fastest-levenshtein";
import { oneOf } from "../core/errors.js";
import { matchesName } from "../core/glob.js";

/** A name this near to a listed one is taken for a typo, even if its server may add tools. */
const TYPO_DISTANCE = 2;

/** The names that patterns match. A pattern that matches nothing is a typo, unless it is `awaited`. */
export function matching(patterns: string[], all: string[], where: string, kind = "tool", awaited: string[] = []) {
  return patterns.flatMap((pattern) => {
    const found = all.filter((name) => matchesName(pattern, name));
    return found.length > 0 || awaited.includes(pattern) ? found : [oneOf(kind, pattern, all, where)];
  });
}

/** The patterns that match no tool yet, but name one of the servers that may add tools later. */
export function awaitedPatterns(patterns: string[], all: string[], changing: string[]): string[] {
  const isNear = (pattern: string, name: string) =>
    !pattern.includes("*") && distance(pattern.toLowerCase(), name.toLowerCase()) <= TYPO_DISTANCE;
  return patterns.filter(
    (pattern) =>
      changing.some((server) => pattern.toLowerCase().startsWith(`${server.toLowerCase()}__`)) &&
      !all.some((name) => matchesName(pattern, name) || isNear(pattern, name)),
  );
}
