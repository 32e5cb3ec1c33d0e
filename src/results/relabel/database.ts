import type { Labels, RuleSet } from "../../core/labels.js";
import type { Store } from "../../store/store.js";
import { addToResult, emptyResult, noteOn, type RelabelResult } from "./result.js";
import { labelAllStored } from "./threads.js";

/** Labels every current trace again, and stores the labels that changed. */
export async function relabelDatabase(store: Store, ruleSets: readonly RuleSet[]): Promise<RelabelResult> {
  const result = emptyResult("database");
  for await (const batch of labelAllStored(store, ruleSets)) {
    for (const { seq, trace, labels, outdated } of batch) {
      addToResult(result, trace, labels);
      for (const { rules, before } of outdated) {
        const now = labels[rules] as Labels;
        store.setLabels(seq, { [rules]: now });
        const change = before ? describeChange(before, now) : "labelled for the first time";
        result.changed.push(noteOn(trace, `${rules}: ${change}`));
      }
    }
  }
  return result;
}

function describeChange(before: Labels, now: Labels): string {
  const flagsOf = (labels: Labels) => [
    ...labels.signals,
    ...Object.entries(labels).flatMap(([name, value]) => (value === true ? [name] : [])),
  ];
  const [old, current] = [flagsOf(before), flagsOf(now)];
  const changes = [
    ...current.filter((flag) => !old.includes(flag)).map((flag) => `+${flag}`),
    ...old.filter((flag) => !current.includes(flag)).map((flag) => `-${flag}`),
  ];
  return changes.join(" ") || "its details changed";
}
