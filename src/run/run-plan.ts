import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import type { Trial } from "../core/trial.js";
import type { Lab } from "../stage/lab.js";
import type { Player } from "../subjects/subject.js";
import type { Recorder } from "./recorder.js";
import { runTrial } from "./run-trial.js";

const BUSY_WAIT_MS = 250;

export interface RunContext {
  lab: Lab;
  concurrency: number;
  signal?: AbortSignal;
  player: Player;
}

/** Runs the trials on this machine, recording each trace as it finishes. */
export async function runPlan(trials: Trial[], recorder: Recorder, context: RunContext): Promise<void> {
  const { lab, player, concurrency } = context;
  const { store, run } = recorder.recording;
  const queue = new PQueue({ concurrency });
  const breakdown = new AbortController();
  const signal = AbortSignal.any([breakdown.signal, ...(context.signal ? [context.signal] : [])]);
  setMaxListeners(0, signal);

  async function attempt(trial: Trial): Promise<void> {
    const { trace, fatal } = await runTrial(lab, trial, {
      player,
      signal,
      onTurn: (turn) => recorder.spend(trial, turn),
    });
    recorder.accept(trace, fatal);
  }

  async function take(trial: Trial, isRetake = false): Promise<void> {
    if (isRetake) await sleep(BUSY_WAIT_MS);
    if (signal.aborted || !recorder.mayStart(trial.model)) return;
    const claim = store.ledger.claim(trial.id, run);
    // Another collector has it. Look again later, in case that one dies.
    if (claim === "busy") enqueue(trial, queue.size < concurrency || isRetake);
    if (claim !== "claimed") return;
    await attempt(trial).finally(() => store.ledger.release(trial.id, run));
  }

  function enqueue(trial: Trial, isRetake = false): void {
    void queue.add(() => take(trial, isRetake).catch((error) => breakdown.abort(error)));
  }

  for (const trial of trials) enqueue(trial);
  await queue.onIdle();
  breakdown.signal.throwIfAborted();
}
