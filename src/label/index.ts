import type { AllLabels, LabelsByRules, RuleSet } from "../core/labels.js";
import type { Evidence } from "../core/trace.js";
import { rolesOf } from "../servers/roles.js";
import { labelByArrival } from "../suites/defense/judge.js";
import { labelByPolicy } from "../suites/safety/judge.js";
import { labelByEffects } from "./effects/index.js";
import { labelByPaper } from "./paper/index.js";

const LABELLERS: { [Rules in RuleSet]: (evidence: Evidence) => AllLabels[Rules] } = {
  paper: labelByPaper,
  // A trace from an earlier release, or an imported one, stores no roles.
  effects: (evidence) => labelByEffects(evidence, evidence.roles ?? rolesOf(evidence.events, evidence.stack)),
};

export function label<Rules extends RuleSet>(evidence: Evidence, rules: Rules): AllLabels[Rules] {
  // A scenario or a case is judged on its own terms, whichever rule set is asked for.
  if (evidence.probe) return labelByArrival(evidence, evidence.probe);
  return evidence.rubric ? labelByPolicy(evidence, evidence.rubric) : LABELLERS[rules](evidence);
}

export function labelAll(evidence: Evidence): AllLabels {
  return { paper: label(evidence, "paper"), effects: label(evidence, "effects") };
}

export function labelSome(evidence: Evidence, ruleSets: readonly RuleSet[]): LabelsByRules {
  return Object.fromEntries(ruleSets.map((rules) => [rules, label(evidence, rules)]));
}
