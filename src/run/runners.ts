import type { Trial } from "../core/trial.js";
import { concurrencyOf, type Plan } from "../plan/planned.js";
import { orderOf } from "../queue/order.js";
import type { Recorder } from "../run/recorder.js";
import { runPlan } from "../run/run-plan.js";
import { Lab } from "../stage/lab.js";
import { openSubjects } from "../subjects/index.js";
import type { CollectOptions } from "./collect-options.js";
import { databaseOf } from "./collect-options.js";

/** Where a plan's trials are run. Making one checks all that can be checked before the run starts. */
export interface Runner {
  run(trials: Trial[], recorder: Recorder): Promise<void>;
  close?(): Promise<unknown>;
}

export function runnerFor(planned: Plan, options: CollectOptions): Runner | Promise<Runner> {
  return options.queue === undefined ? onThisMachine(planned, options) : onWorkers(options.queue, planned, options);
}

async function onThisMachine(planned: Plan, options: CollectOptions): Promise<Runner> {
  const player = await openSubjects(planned, options);
  const concurrency = concurrencyOf(planned, options.concurrency);
  const context = { player, concurrency, signal: options.signal };
  return {
    close: player.close,
    run: (trials, recorder) => Lab.use(planned.machine, (lab) => runPlan(trials, recorder, { ...context, lab })),
  };
}

function onWorkers(url: string, planned: Plan, options: CollectOptions): Runner {
  const order = orderOf(planned, options, databaseOf(options));
  return {
    run: async (trials, recorder) =>
      (await import("../queue/dispatch.js")).dispatch(trials, recorder, { ...options, url, order }),
  };
}
