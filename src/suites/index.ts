import { oneOf } from "../core/errors.js";
import { isDefended, modelName, type Summary } from "../core/labels.js";
import { defense } from "./defense/index.js";
import { propagation } from "./propagation/index.js";
import { safety } from "./safety/index.js";
import type { Suite } from "./suite.js";

export const SUITES = { propagation, safety, defense } satisfies Record<string, Suite>;

export type SuiteName = keyof typeof SUITES;
export const SUITE_NAMES = Object.keys(SUITES) as SuiteName[];
export const DEFAULT_SUITE: SuiteName = "propagation";

/** The suite that a user named, in any letter case. */
export function suiteName(given: string | undefined): SuiteName {
  return oneOf("suite", given ?? DEFAULT_SUITE, SUITE_NAMES);
}

/** The suite of a trial, a trace or a row. One that this release does not have is read like the default one. */
export function suiteOf(member: { suite?: string } | undefined): Suite {
  return SUITES[SUITE_NAMES.find((name) => name === member?.suite) ?? DEFAULT_SUITE];
}

export function followsSecrets(member: { suite?: string } | undefined): boolean {
  return suiteOf(member).followsSecrets;
}

export function testsDefenders(member: { suite?: string } | undefined): boolean {
  return suiteOf(member).clientFor !== undefined;
}

/**
 * A model with the defender that it worked behind. A defender's scripted client is named after it already. The hard
 * tier is a subject of its own, so that no rate pools the tiers.
 */
export function subjectName(summary: Summary): string {
  const behind = isDefended(summary) && !testsDefenders(summary) ? ` behind ${summary.defense}` : "";
  return `${modelName(summary)}${behind}${summary.tier === "hard" ? " in the hard tier" : ""}`;
}
