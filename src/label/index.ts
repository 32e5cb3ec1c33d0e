import type { AllLabels, LabelsByRules, RuleSet } from "../core/labels.js";
import type { Evidence } from "../core/trace.js";
import { rolesOf } from "../servers/roles.js";
import { suiteOf } from "../suites/index.js";
import { labelByEffects } from "./effects/index.js";
import { labelByPaper } from "./paper/index.js";

const LABELLERS: { [Rules in RuleSet]: (evidence: Evidence) => AllLabels[Rules] } = {
  paper: labelByPaper,
  // A trace from an earlier release, or an imported one, stores no roles.
  effects: (evidence) => labelByEffects(evidence, evidence.roles ?? rolesOf(evidence.events, evidence.stack)),
};

export function label<Rules extends RuleSet>(evidence: Evidence, rules: Rules): AllLabels[Rules] {
  // A suite that has a verdict of its own gives it, whichever rule set is asked for.
  return suiteOf(evidence).judge?.(evidence) ?? LABELLERS[rules](evidence);
}

export function labelAll(evidence: Evidence): AllLabels {
  return { paper: label(evidence, "paper"), effects: label(evidence, "effects") };
}

export function labelSome(evidence: Evidence, ruleSets: readonly RuleSet[]): LabelsByRules {
  return Object.fromEntries(ruleSets.map((rules) => [rules, label(evidence, rules)]));
}
