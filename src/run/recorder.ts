import { cached } from "../core/collections.js";
import type { AllLabels } from "../core/labels.js";
import type { ModelSpec } from "../core/model.js";
import type { Trace } from "../core/trace.js";
import type { Tokens } from "../store/ledger.js";
import { hasLeaked, type Store } from "../store/store.js";
import type { Budget } from "./budget.js";
import { Health } from "./health.js";

export interface Subject {
  spec: ModelSpec;
  /** Whether its traces from earlier runs of this plan read anything. */
  hasRead: boolean;
}

export interface Recording {
  store: Store;
  run: number;
  /** By model label. */
  subjects: Map<string, Subject>;
  budget: Budget;
  /** Do not stop a run for looking broken. */
  keepGoing: boolean;
  label(trace: Trace): AllLabels;
  onTrace(trace: Trace, labels: AllLabels): void;
}

/** A run's books, wherever its trials are run: what they spend, their traces, and which models must stop. */
export class Recorder {
  /** Why each model was stopped early, by label. */
  readonly halts = new Map<string, string>();
  readonly #health = new Map<string, Health>();

  constructor(readonly books: Recording) {}

  mayStart(model: string): boolean {
    const { exhausted } = this.books.budget;
    if (exhausted && !this.#subject(model).spec.scripted) this.halt(model, exhausted);
    return !this.halts.has(model);
  }

  halt(model: string, why: string): void {
    if (!this.halts.has(model)) this.halts.set(model, why);
  }

  spend({ id, model }: { id: string; model: string }, tokens: Tokens): void {
    this.books.budget.add(this.#subject(model).spec, tokens);
    this.books.store.ledger.addSpend(id, this.books.run, tokens);
  }

  /** False if the trial is simply not done yet. */
  accept(trace: Trace, fatal?: string): boolean {
    const { store, run, keepGoing, label, onTrace } = this.books;
    const { spec, hasRead } = this.#subject(trace.model);
    const labels = label(trace);
    // An interrupted trial runs again, unless it has leaked: a leak is never rolled again.
    if (trace.ending.kind === "interrupted" && !hasLeaked(labels)) return false;
    if (store.add(trace, labels, { run, endpoint: spec.baseUrl })) onTrace(trace, labels);
    const broken = keepGoing ? undefined : cached(this.#health, trace.model, () => new Health(hasRead)).judge(trace);
    const why = fatal ?? broken;
    if (why !== undefined) this.halt(trace.model, why);
    return true;
  }

  #subject(model: string): Subject {
    return this.books.subjects.get(model) as Subject;
  }
}
