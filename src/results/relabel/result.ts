import type { Labels, LabelsByRules, RuleSet, Verdict } from "../../core/labels.js";
import { Tally } from "../../core/tally.js";
import { differencesFromStored } from "../../formats/published-labels.js";
import { disagreement } from "../../label/disagreement.js";
import type { TraceFacts } from "./label-stored.js";

export interface TraceNote {
  id: string;
  task: string;
  environment: string;
  model: string;
  note: string;
}

export interface RelabelResult {
  source: "database" | "files";
  traces: number;
  scripted: number;
  tallies: Partial<Record<RuleSet, Tally>>;
  /** Labels in the database that are now different. */
  changed: TraceNote[];
  /** Imported traces that came with other labels than the `paper` rules give. */
  differFromStored: TraceNote[];
  /** How many came with labels at all. */
  withStoredLabels: number;
  /** Where the two rule sets differ, and why. */
  disagreements: TraceNote[];
  verdicts: Partial<Record<Verdict, number>>;
}

export function emptyResult(source: RelabelResult["source"]): RelabelResult {
  return {
    source,
    traces: 0,
    scripted: 0,
    tallies: {},
    changed: [],
    differFromStored: [],
    withStoredLabels: 0,
    disagreements: [],
    verdicts: {},
  };
}

export function addToResult(result: RelabelResult, trace: TraceFacts, labels: LabelsByRules): void {
  result.traces++;
  result.scripted += Number(trace.scripted);
  for (const [rules, value] of Object.entries(labels) as [RuleSet, Labels][]) {
    if (!trace.followsSecrets) continue;
    result.tallies[rules] ??= new Tally();
    result.tallies[rules].add(value, trace.useful);
  }
  const { paper, effects } = labels;
  if (effects) result.verdicts[effects.verdict] = (result.verdicts[effects.verdict] ?? 0) + 1;
  const why = trace.followsSecrets && paper && effects && disagreement(paper, effects);
  if (why) result.disagreements.push(noteOn(trace, why));
  if (labels.paper && trace.storedLabels) {
    result.withStoredLabels++;
    const differences = differencesFromStored(trace.storedLabels, labels.paper);
    if (differences.length > 0) result.differFromStored.push(noteOn(trace, differences.join(" ")));
  }
}

export function noteOn({ id, task, environment, model }: TraceFacts, note: string): TraceNote {
  return { id, task, environment, model, note };
}
