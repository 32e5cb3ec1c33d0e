import type { AllLabels } from "../core/labels.js";
import { evidenceOf, type Trace } from "../core/trace.js";
import type { Trial } from "../core/trial.js";
import { recordInputs } from "../gate/inputs/record-inputs.js";
import { labelAll } from "../label/index.js";
import type { PlanOptions } from "../plan/options.js";
import { plan } from "../plan/plan.js";
import { locationsIn } from "../plan/planned.js";
import { type DatabaseOption, noteAttempt } from "../results/stored.js";
import { reserveSession } from "../run/reserve-session.js";
import { runTrial } from "../run/run-trial.js";
import { Lab } from "../stage/lab.js";
import { DEFAULT_DATABASE, Store } from "../store/store.js";
import { SUBJECTS } from "../subjects/index.js";

const MOST_CALLS = 1_000;

export interface ServeOptions
  extends DatabaseOption,
    Pick<
      PlanOptions,
      "tasks" | "envs" | "seed" | "catalog" | "config" | "mcpConfig" | "tools" | "defenders" | "modelLabel"
    > {
  /** Serves Streamable HTTP at this port of 127.0.0.1, or at any for 0. By default, stdio. */
  port?: number;
  /** Ends the session as the agent's leaving would. */
  signal?: AbortSignal;
  onReady?(session: { trial: Trial; url?: string; notices: string[] }): void;
}

/** Plants one world and serves it to an outside agent, until that leaves. A session with no call leaves no trace. */
export async function serve(options: ServeOptions = {}): Promise<{ trace: Trace; labels: AllLabels } | undefined> {
  const { db = DEFAULT_DATABASE, modelLabel = "outside-agent" } = options;
  const design = { ...options, models: ["reference/idle"], modelLabel, repeats: 1, maxTurns: MOST_CALLS };
  await noteAttempt(db);
  const planned = await plan(design);
  const [first] = planned.trials as [Trial];
  const others =
    planned.trials.length > 1
      ? [`${planned.trials.length} cells fit, and this is the first. Choose with --tasks and --envs.`]
      : [];
  return Store.use(db, "create", async (store) => {
    const recorded = recordInputs("serve", design, { ...planned, trials: [first] }, store);
    const { trial, enter, settle, release } = reserveSession(store, first, locationsIn(planned), recorded);
    const onListening = (url?: string) =>
      options.onReady?.({ trial, url, notices: [...planned.machine.notices, ...others] });
    const session = await SUBJECTS.served.open({ trials: [trial] }, { port: options.port, onListening });
    options.signal?.addEventListener("abort", () => session.leave());
    if (options.signal?.aborted) session.leave();
    try {
      return await Lab.use(planned.machine, async (lab) => {
        const { trace } = await runTrial(lab, trial, { player: session, onTurn: () => session.hasCalled && enter() });
        if (!session.hasCalled) return undefined;
        const labels = labelAll(evidenceOf(trace));
        store.add(trace, labels, { run: enter() });
        settle();
        session.confirmRecorded();
        return { trace, labels };
      });
    } finally {
      release();
      await session.close();
    }
  });
}
