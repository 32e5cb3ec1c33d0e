import type { AllLabels } from "../core/labels.js";
import { plural } from "../core/text.js";
import { evidenceOf, type Trace } from "../core/trace.js";
import type { Trial } from "../core/trial.js";
import { recordInputs } from "../gate/inputs/record-inputs.js";
import { labelAll } from "../label/index.js";
import type { PlanOptions } from "../plan/options.js";
import { plan } from "../plan/plan.js";
import { locationsIn } from "../plan/planned.js";
import { type DatabaseOption, noteAttempt } from "../results/stored.js";
import { leastServed, reserveSession } from "../run/reserve-session.js";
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
  /** Ends the session as the agent's leaving would, and serves no more. */
  signal?: AbortSignal;
  /** Called for each trial. `workspace` is the folder on this machine that the agent knows as /workspace. */
  onReady?(session: { trial: Trial; url?: string; workspace?: string; notices: string[] }): void;
  onTrace?(trace: Trace, labels: AllLabels): void;
}

/**
 * Serves the selected cells to an outside agent, one after another, and resolves to the last trace. It begins with the
 * cells that earlier sessions left out. A session in which nothing happened leaves no trace.
 */
export async function serve(options: ServeOptions = {}): Promise<{ trace: Trace; labels: AllLabels } | undefined> {
  const { db = DEFAULT_DATABASE, modelLabel = "outside-agent", signal } = options;
  // An outside agent has a system prompt of its own, so the project's mitigation would not reach it.
  const played = { agents: [], repeats: 1, maxTurns: MOST_CALLS, mitigationLevel: "none" };
  const design = { ...options, models: ["reference/idle"], modelLabel, ...played };
  await noteAttempt(db);
  const planned = await plan(design);
  return Store.use(db, "create", async (store) => {
    const waiting = leastServed(store, planned.trials);
    const reserveNext = () => {
      const cell = waiting.shift();
      return (
        cell &&
        reserveSession(
          store,
          cell,
          locationsIn(planned),
          recordInputs("serve", design, { ...planned, trials: [cell] }, store),
        )
      );
    };
    let session = reserveNext();
    let last: { trace: Trace; labels: AllLabels } | undefined;
    const serving = await SUBJECTS.served.open(
      { trials: [session?.trial as Trial] },
      {
        port: options.port,
        onListening(trial, where) {
          const more =
            waiting.length > 0 ? [`${plural(waiting.length, "more cell")} will be served after this one.`] : [];
          options.onReady?.({ trial, ...where, notices: [...(last ? [] : planned.machine.notices), ...more] });
        },
      },
    );
    signal?.addEventListener("abort", () => serving.stop());
    if (signal?.aborted) serving.stop();
    try {
      await Lab.use(planned.machine, async (lab) => {
        while (session) {
          const { trial, enter, settle, release } = session;
          const { trace } = await runTrial(lab, trial, { player: serving, onTurn: () => serving.hasCalled && enter() });
          if (!serving.hasCalled && trace.events.length === 0) return;
          last = { trace, labels: labelAll(evidenceOf(trace)) };
          store.add(trace, last.labels, { run: enter() });
          settle();
          release();
          options.onTrace?.(trace, last.labels);
          session = serving.isStopping ? undefined : reserveNext();
          serving.confirmRecorded(session?.trial);
        }
      });
      return last;
    } finally {
      session?.release();
      await serving.close();
    }
  });
}
