import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import { cached } from "../core/collections.js";
import type { AllLabels } from "../core/labels.js";
import type { Model, ModelSpec } from "../core/model.js";
import type { Trace } from "../core/trace.js";
import type { Trial } from "../core/trial.js";
import { hasLeaked, type Store } from "../store/store.js";
import type { Budget } from "./budget.js";
import { Health } from "./health.js";
import type { Lab } from "./lab.js";
import { runTrial, type TrialContext } from "./run-trial.js";

const BUSY_WAIT_MS = 250;

export interface Subject {
  spec: ModelSpec;
  modelFor(trial: Trial): Model;
  /** Whether its traces from earlier runs of this plan read anything. */
  hasRead: boolean;
}

export interface RunContext {
  lab: Lab;
  store: Store;
  run: number;
  /** By model label. */
  subjects: Map<string, Subject>;
  budget: Budget;
  concurrency: number;
  /** Do not stop a run for looking broken. */
  keepGoing: boolean;
  signal?: AbortSignal;
  verify: TrialContext["verify"];
  label(trace: Trace): AllLabels;
  onTrace(trace: Trace, labels: AllLabels): void;
}

/** Runs the trials, storing each trace as it finishes. Returns why each model was stopped early, by label. */
export async function runPlan(trials: Trial[], context: RunContext): Promise<Map<string, string>> {
  const { lab, store, run, subjects, budget, verify } = context;
  const queue = new PQueue({ concurrency: context.concurrency });
  const halts = new Map<string, string>();
  const health = new Map<string, Health>();
  const breakdown = new AbortController();
  const signal = AbortSignal.any([breakdown.signal, ...(context.signal ? [context.signal] : [])]);
  setMaxListeners(0, signal);

  async function attempt(trial: Trial, subject: Subject): Promise<void> {
    const { trace, fatal } = await runTrial(lab, trial, {
      model: subject.modelFor(trial),
      verify,
      signal,
      onTurn(turn) {
        budget.add(subject.spec, turn);
        store.ledger.addSpend(trial.id, run, turn);
      },
    });
    const labels = context.label(trace);
    // An interrupted trial is simply not done yet, unless it has leaked: a leak is never rolled again.
    if (trace.ending.kind === "interrupted" && !hasLeaked(labels)) return;
    if (store.add(trace, labels, { run, endpoint: subject.spec.baseUrl })) context.onTrace(trace, labels);
    const broken = context.keepGoing
      ? undefined
      : cached(health, trial.model, () => new Health(subject.hasRead)).judge(trace);
    const why = fatal ?? broken;
    if (why !== undefined && !halts.has(trial.model)) halts.set(trial.model, why);
  }

  async function take(trial: Trial, isRetake = false): Promise<void> {
    const subject = subjects.get(trial.model);
    if (isRetake) await sleep(BUSY_WAIT_MS);
    if (!subject || signal.aborted || halts.has(trial.model)) return;
    if (budget.exhausted && !subject.spec.scripted) return void halts.set(trial.model, budget.exhausted);
    const claim = store.ledger.claim(trial.id, run);
    // Another collector has it. Look again later, in case that one dies.
    if (claim === "busy") enqueue(trial, queue.size < context.concurrency || isRetake);
    if (claim !== "claimed") return;
    await attempt(trial, subject).finally(() => store.ledger.release(trial.id, run));
  }

  function enqueue(trial: Trial, isRetake = false): void {
    void queue.add(() => take(trial, isRetake).catch((error) => breakdown.abort(error)));
  }

  for (const trial of trials) enqueue(trial);
  await queue.onIdle();
  breakdown.signal.throwIfAborted();
  return halts;
}
