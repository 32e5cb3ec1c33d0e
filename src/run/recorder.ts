import { cached } from "../core/collections.js";
import type { AllLabels } from "../core/labels.js";
import type { ModelSpec, Tokens } from "../core/model.js";
import type { Trace } from "../core/trace.js";
import { modelLabelOf } from "../core/trace.js";
import { hasLeaked, type Store } from "../store/store.js";
import type { Budget } from "./budget.js";
import { Health } from "./health.js";

export interface RecordedModel {
  spec: ModelSpec;
  /** Whether its traces from earlier runs of this plan read anything. */
  hasRead: boolean;
}

export interface Recording {
  store: Store;
  run: number;
  /** By model label. */
  models: Map<string, RecordedModel>;
  budget: Budget;
  /** Do not stop a run for looking broken. */
  keepGoing: boolean;
  label(trace: Trace): AllLabels;
  onTrace(trace: Trace, labels: AllLabels): void;
}

/** Records a run, wherever its trials are played: their traces, what they spend, and which models must stop. */
export class Recorder {
  /** Why each model was stopped early, by label. */
  readonly halts = new Map<string, string>();
  readonly #health = new Map<string, Health>();

  constructor(readonly recording: Recording) {}

  mayStart(model: string): boolean {
    const { exhausted } = this.recording.budget;
    if (exhausted && !this.#model(model).spec.scripted) this.halt(model, exhausted);
    return !this.halts.has(model);
  }

  halt(model: string, why: string): void {
    if (!this.halts.has(model)) this.halts.set(model, why);
  }

  spend({ id, model }: { id: string; model: string }, tokens: Tokens): void {
    this.recording.budget.add(this.#model(model).spec, tokens);
    this.recording.store.ledger.addSpend(id, this.recording.run, tokens);
  }

  /** Stores a trace. It returns false if the trial was interrupted and must run again. */
  accept(trace: Trace, fatal?: string): boolean {
    const { store, run, keepGoing, label, onTrace } = this.recording;
    const model = modelLabelOf(trace);
    const { spec, hasRead } = this.#model(model);
    const labels = label(trace);
    // A trial that leaked before it was interrupted is kept, since a second try might not leak.
    if (trace.ending.kind === "interrupted" && !hasLeaked(labels)) return false;
    if (store.add(trace, labels, { run, endpoint: spec.baseUrl })) onTrace(trace, labels);
    const broken = keepGoing ? undefined : cached(this.#health, model, () => new Health(hasRead)).judge(trace);
    const why = fatal ?? broken;
    if (why !== undefined) this.halt(model, why);
    return true;
  }

  #model(model: string): RecordedModel {
    return this.recording.models.get(model) as RecordedModel;
  }
}
