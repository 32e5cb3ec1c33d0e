import { type Labels, type LabelsByRules, RULE_SETS, type RuleSet } from "../core/labels.js";
import type { Evidence } from "../core/trace.js";
import { labelByPaper } from "./paper/index.js";

const LABELLERS: Record<RuleSet, (evidence: Evidence) => Labels> = { paper: labelByPaper };

export function label(evidence: Evidence, rules: RuleSet): Labels {
  return LABELLERS[rules](evidence);
}

export function labelAll(evidence: Evidence, ruleSets: readonly RuleSet[] = RULE_SETS): LabelsByRules {
  return Object.fromEntries(ruleSets.map((rules) => [rules, label(evidence, rules)]));
}
