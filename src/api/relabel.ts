import { UserError } from "../core/errors.js";
import { RULE_SETS } from "../core/labels.js";
import { relabelDatabase } from "../results/relabel/database.js";
import type { RelabelResult } from "../results/relabel/result.js";
import { type DatabaseOption, ruleSetNamed, withTraces } from "../results/stored.js";

export type { RelabelResult, TraceNote } from "../results/relabel/result.js";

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

/** Recomputes labels from traces alone. */
export async function relabel(options: RelabelOptions = {}): Promise<RelabelResult> {
  const { files, rules, out } = options;
  const ruleSets = rules === undefined ? RULE_SETS : [ruleSetNamed(rules, "paper")];
  if (!files?.length) {
    if (out !== undefined)
      throw new UserError("--out goes with files. To write the database's traces, use `leakhunt export`.");
    return withTraces(options, (store) => relabelDatabase(store, ruleSets));
  }
  // The readers and writers of files are slow to load, and a database needs none of them.
  const { relabelFiles } = await import("../results/relabel/files.js");
  const output = out === undefined ? undefined : { file: out, format: options.format };
  return relabelFiles(files, ruleSets, options, output);
}
