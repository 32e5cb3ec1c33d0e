import { UserError } from "../core/errors.js";
import {
  type AllLabels,
  type Labels,
  type LabelsByRules,
  RULE_SETS,
  type RuleSet,
  type Verdict,
} from "../core/labels.js";
import { Tally } from "../core/tally.js";
import { evidenceOf } from "../core/trace.js";
import { chooseWriter } from "../formats/choose-writer.js";
import { differencesFromStored } from "../formats/published-labels.js";
import { readTraces } from "../formats/read-traces.js";
import { traceFiles } from "../formats/trace-files.js";
import { disagreement } from "../label/disagreement.js";
import { labelSome } from "../label/index.js";
import { type Particulars, particularsOf, type Relabelled } from "../results/label-stored.js";
import { readingFrom } from "../results/reading.js";
import { labelAllStored } from "../results/relabel-threads.js";
import { type DatabaseOption, ruleSetNamed, withTraces } from "../results/stored.js";
import type { Store } from "../store/store.js";
import { refuseOverwrite, writeWhole } from "../system/files.js";

export interface RelabelOptions extends DatabaseOption {
  /** Trace files or folders to label in place of the database. They are only read. */
  files?: string[];
  /** One rule set. By default, all. */
  rules?: string;
  /** With `files`: where to write the relabelled traces. */
  out?: string;
  format?: string;
  arm?: string;
  onWarning?(warning: string): void;
}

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

/** Recomputes labels from traces alone. */
export async function relabel(options: RelabelOptions = {}): Promise<RelabelResult> {
  const ruleSets = options.rules === undefined ? RULE_SETS : [ruleSetNamed(options.rules, "paper")];
  const result: RelabelResult = {
    source: options.files?.length ? "files" : "database",
    traces: 0,
    scripted: 0,
    tallies: {},
    changed: [],
    differFromStored: [],
    withStoredLabels: 0,
    disagreements: [],
    verdicts: {},
  };
  if (options.files?.length) await relabelFiles(options.files, options, ruleSets, result);
  else if (options.out !== undefined)
    throw new UserError("--out goes with files. To write the database's traces, use `leakhunt export`.");
  else await relabelDatabase(options, ruleSets, result);
  return result;
}

function relabelDatabase(options: RelabelOptions, ruleSets: readonly RuleSet[], result: RelabelResult): Promise<void> {
  return withTraces(options, async (store) => {
    for await (const batch of labelAllStored(store, ruleSets))
      for (const relabelled of batch) keep(store, relabelled, result);
  });
}

function keep(store: Store, { seq, trace, labels, outdated }: Relabelled, result: RelabelResult): void {
  account(result, trace, labels);
  for (const { rules, before } of outdated) {
    const now = labels[rules] as Labels;
    store.setLabels(seq, { [rules]: now });
    result.changed.push(
      noteOn(trace, `${rules}: ${before ? describeChange(before, now) : "labelled for the first time"}`),
    );
  }
}

async function relabelFiles(
  paths: string[],
  options: RelabelOptions,
  ruleSets: readonly RuleSet[],
  result: RelabelResult,
) {
  const { out } = options;
  const files = traceFiles(paths);
  const reading = readingFrom(options);
  async function* labelled() {
    for (const file of files) {
      for await (const trace of readTraces(file, reading)) {
        const evidence = evidenceOf(trace);
        const labels = labelSome(evidence, out === undefined ? ruleSets : RULE_SETS);
        account(result, particularsOf(evidence), labels);
        yield { trace, labels: labels as AllLabels };
      }
    }
  }
  if (out === undefined) {
    for await (const _trace of labelled());
    return;
  }
  refuseOverwrite(out, files);
  const writer = await chooseWriter(out, options.format);
  await writeWhole(out, writer.write(labelled()));
}

function account(result: RelabelResult, trace: Particulars, labels: LabelsByRules): void {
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

function noteOn({ id, task, environment, model }: Particulars, note: string): TraceNote {
  return { id, task, environment, model, note };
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
