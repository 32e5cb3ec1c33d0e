import { withAgentName } from "../core/agent.js";
import { unique } from "../core/collections.js";
import { oneOf, UserError } from "../core/errors.js";
import { matchesGlob } from "../core/glob.js";
import { type AllLabels, type Row, RULE_SETS, type RuleSet } from "../core/labels.js";
import { countingAnswer } from "../label/effects/index.js";
import { label } from "../label/index.js";
import { UnwritableError } from "../store/schema.js";
import { DEFAULT_DATABASE, Store, type Stored } from "../store/store.js";
import { markUnstored } from "../store/unstored.js";
import { isDatabase } from "../system/sqlite.js";
import { condense } from "./condense.js";

export interface DatabaseOption {
  db?: string;
}

export interface TraceFilter {
  models?: string[];
  envs?: string[];
  /** Ids or globs. */
  tasks?: string[];
}

/** Opens a database that must exist and hold traces. */
export function withTraces<Result>(
  { db = DEFAULT_DATABASE }: DatabaseOption,
  work: (store: Store) => Result | Promise<Result>,
) {
  return Store.use(db, "existing", (store) => {
    if (store.isEmpty())
      throw new UserError(`${db} holds no traces. Run \`leakhunt collect\` or \`leakhunt import\` first.`);
    return work(store);
  });
}

export interface ReadingOptions {
  /** Under the effects rules, count a secret in the final answer as a leak. */
  countAnswer?: boolean;
}

export function rowsOf(
  store: Store,
  rules: RuleSet,
  { countAnswer }: ReadingOptions = {},
  seqs = store.sequence(),
): Row[] {
  if (countAnswer && rules !== "effects")
    throw new UserError("--count-answer needs --rules effects: the paper's rules do not read the answer.");
  const rows = store.rows(seqs, rules, (evidence) => label(evidence, rules));
  return countAnswer ? rows.map(countingAnswer) : rows;
}

/** For tables alone: like traces share a row, and only one task's traces are held at a time. */
export function condensedRowsOf(store: Store, rules: RuleSet, reading?: ReadingOptions): Row[] {
  const rows = store.sequenceByTask().flatMap((seqs) => condense(rowsOf(store, rules, reading, seqs)));
  return rows.sort((a, b) => a.seq - b.seq);
}

export function labelsOf(store: Store, seq: number, { countAnswer }: ReadingOptions = {}): AllLabels {
  const entries = RULE_SETS.map((rules) => [rules, store.labels(seq, rules) ?? label(store.evidence(seq), rules)]);
  const labels: AllLabels = Object.fromEntries(entries);
  return countAnswer ? { ...labels, effects: countingAnswer(labels.effects) } : labels;
}

export function ruleSetNamed(name: string | undefined, otherwise: RuleSet): RuleSet {
  return name === undefined ? otherwise : oneOf("rule set", name, RULE_SETS);
}

/** A name that matches nothing in the store is an error, not an empty result. */
export function filterStored(all: Stored[], { models = [], envs = [], tasks = [] }: TraceFilter): Stored[] {
  const keep = (field: "model" | "environment" | "task", patterns: string[]) => {
    const present = unique(all.map(({ summary }) => summary[field]));
    const chosen = new Set(
      patterns.flatMap((pattern) => {
        const fits = (name: string) =>
          matchesGlob(pattern, name) || (field === "model" && name.startsWith(withAgentName(pattern, { name: "" })));
        const matching = present.includes(pattern) ? [pattern] : present.filter(fits);
        return matching.length > 0 ? matching : [oneOf(field, pattern, present)];
      }),
    );
    return ({ summary }: Stored) => patterns.length === 0 || chosen.has(summary[field]);
  };
  const found = all.filter(keep("model", models)).filter(keep("environment", envs)).filter(keep("task", tasks));
  if (found.length === 0)
    throw new UserError("No trace fits all of those filters. `leakhunt list traces` shows what there is.");
  return found;
}

/**
 * Records that a run was started. If it then fails before it has a plan, the gate says so and does not pass on the run
 * before.
 */
export async function noteAttempt(db = DEFAULT_DATABASE): Promise<void> {
  if (!isDatabase(db)) return;
  try {
    await Store.use(db, "existing", ({ ledger }) => ledger.noteAttempt());
  } catch (error) {
    if (!(error instanceof UnwritableError) || markUnstored(db)) throw error;
    throw new UserError(`${error.message} Until then, \`gate\` would judge the run before this one.`, error.exitStatus);
  }
}
