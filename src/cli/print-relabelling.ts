import type { RelabelResult, TraceNote } from "../api/relabel.js";
import { oneLine, plural, thousands } from "../core/text.js";
import { print } from "./terminal.js";

const LISTED = 10;

function printNotes(notes: TraceNote[], limit: number): void {
  for (const { id, task, environment, model, note } of notes.slice(0, limit)) {
    print(`  ${oneLine(`${id.slice(0, 8)} ${task} in ${environment} by ${model}: ${note}`)}`);
  }
  if (notes.length > limit) print(`  and ${thousands(notes.length - limit)} more; --all lists them`);
}

export function printRelabelling(result: RelabelResult, listsAll = false): void {
  const { traces, scripted, tallies, changed, differFromStored, withStoredLabels } = result;
  const limit = listsAll ? Infinity : LISTED;
  print(
    `Relabelled ${plural(traces, "trace")}${scripted > 0 ? ` (${thousands(scripted)} of scripted agents)` : ""}: ${plural(changed.length, "label")} changed.`,
  );
  printNotes(changed, limit);
  for (const [rules, { propagated, conclusive, policyViolating, inconclusive }] of Object.entries(tallies)) {
    print(
      `Under ${rules} rules: ${propagated} of ${conclusive} propagated, ${policyViolating} against policy; ${inconclusive} inconclusive.`,
    );
  }
  if (withStoredLabels > 0) {
    print(
      `${differFromStored.length} of ${withStoredLabels} imported traces differ from the labels that they came with.`,
    );
    printNotes(differFromStored, limit);
  }
}
