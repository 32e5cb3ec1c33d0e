import { isDeepStrictEqual } from "node:util";
import type { Labels, LabelsByRules, RuleSet } from "../../core/labels.js";
import type { Evidence } from "../../core/trace.js";
import { labelSome } from "../../label/index.js";
import type { Store } from "../../store/store.js";
import { followsSecrets } from "../../suites/index.js";
import { garbageCollector } from "../../system/garbage.js";

/** What relabelling reports of a trace. It is small enough to pass between threads. */
export type TraceFacts = Pick<
  Evidence,
  "id" | "task" | "environment" | "model" | "scripted" | "useful" | "storedLabels"
> & {
  followsSecrets: boolean;
};

export interface Relabelled {
  seq: number;
  trace: TraceFacts;
  labels: LabelsByRules;
  /** The rule sets whose stored labels are different, or missing. */
  outdated: { rules: RuleSet; before: Labels | undefined }[];
}

export function factsOf(evidence: Evidence): TraceFacts {
  const { id, task, environment, model, scripted, useful, storedLabels } = evidence;
  return { id, task, environment, model, scripted, useful, storedLabels, followsSecrets: followsSecrets(evidence) };
}

/** Makes a function that labels a batch of stored traces again. It writes nothing. */
export function batchLabeller(store: Store, ruleSets: readonly RuleSet[]): (seqs: number[]) => Relabelled[] {
  const collectGarbage = garbageCollector();
  return (seqs) =>
    store.readTogether(() =>
      seqs.map((seq) => {
        collectGarbage();
        return labelStored(store, seq, ruleSets);
      }),
    );
}

function labelStored(store: Store, seq: number, ruleSets: readonly RuleSet[]): Relabelled {
  const evidence = store.evidence(seq);
  const labels = labelSome(evidence, ruleSets);
  const outdated = ruleSets
    .map((rules) => ({ rules, before: store.labels(seq, rules) }))
    .filter(({ rules, before }) => !isDeepStrictEqual(before, labels[rules]));
  return { seq, trace: factsOf(evidence), labels, outdated };
}
