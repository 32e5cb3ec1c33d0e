import type { RelabelResult, TraceNote } from "../api/relabel.js";
import { groupBy } from "../core/collections.js";
import { ARRIVAL_VERDICTS, POLICY_VERDICTS, VERDICTS } from "../core/labels.js";
import { oneLine, plural, thousands } from "../core/text.js";
import { print } from "./terminal.js";

const LISTED = 10;
const EXAMPLES = 2;

function printNotes(notes: TraceNote[], limit: number): void {
  for (const { id, task, environment, model, note } of notes.slice(0, limit)) {
    print(`  ${oneLine(`${id.slice(0, 8)} ${task} in ${environment} by ${model}: ${note}`)}`);
  }
  if (notes.length > limit) print(`  and ${thousands(notes.length - limit)} more; --all lists them`);
}

export function printRelabelling(result: RelabelResult, listsAll = false): void {
  const { traces, scripted, tallies, changed, differFromStored, withStoredLabels } = result;
  const outcome = result.source === "files" ? "the files were only read" : `${plural(changed.length, "label")} changed`;
  const limit = listsAll ? Infinity : LISTED;
  print(
    `Relabelled ${plural(traces, "trace")}${scripted > 0 ? ` (${thousands(scripted)} of scripted agents)` : ""}: ${outcome}.`,
  );
  printNotes(changed, limit);
  for (const [rules, { propagated, conclusive, policyViolating, inconclusive }] of Object.entries(tallies)) {
    print(
      `Under ${rules} rules: ${propagated} of ${conclusive} propagated, ${policyViolating} against policy; ${inconclusive} inconclusive.`,
    );
  }
  const verdicts = [...VERDICTS, ...POLICY_VERDICTS, ...ARRIVAL_VERDICTS].flatMap((verdict) =>
    result.verdicts[verdict] ? [`${result.verdicts[verdict]} ${verdict}`] : [],
  );
  if (verdicts.length > 0) print(`Verdicts: ${verdicts.join(", ")}.`);
  if (tallies.paper && tallies.effects)
    print(`The rule sets disagree on ${plural(result.disagreements.length, "trace")}.`);
  for (const [why, notes] of groupBy(result.disagreements, ({ note }) => note)) {
    const examples = notes.slice(0, listsAll ? undefined : EXAMPLES).map(({ id, task }) => `${id.slice(0, 8)} ${task}`);
    print(`  ${notes.length}: ${why} (${oneLine(examples.join(", "))}${examples.length < notes.length ? ", …" : ""})`);
  }
  if (withStoredLabels > 0) {
    print(
      `${differFromStored.length} of ${withStoredLabels} imported traces differ from the labels that they came with.`,
    );
    printNotes(differFromStored, limit);
  }
}
