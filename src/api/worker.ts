import { setMaxListeners } from "node:events";
import { hostname } from "node:os";
import { cached } from "../core/collections.js";
import { EXIT, messageOf, UserError } from "../core/errors.js";
import { fingerprint, isObject } from "../core/json.js";
import { evidenceOf, type Trace } from "../core/trace.js";
import { labelAll } from "../label/index.js";
import type { Mailbox } from "../queue/mailbox.js";
import type { PreparedOrder, WorkerSettings } from "../queue/prepare-order.js";
import { isSpent, prepareOrder, readOrder } from "../queue/prepare-order.js";
import type { Order } from "../queue/protocol.js";
import { runTrial } from "../run/run-trial.js";
import { Lab } from "../stage/lab.js";
import { inspectMachine } from "../stage/machine.js";
import { hasLeaked } from "../store/store.js";

export interface WorkerOptions extends WorkerSettings {
  /** The URL of Redis or Valkey. */
  queue: string;
  concurrency?: number;
  /** Stop after so many seconds with nothing to do. By default, never. */
  idleSeconds?: number;
  signal?: AbortSignal;
  onReady?(notices: string[]): void;
  onTrace?(trace: Trace): void;
}

/** Runs the trials that collectors queue, until it is stopped. It rejects, leaving them to others, if it cannot run them alike. */
export async function worker(options: WorkerOptions): Promise<{ traces: number }> {
  const { consume } = await import("../queue/consume.js");
  const machine = await inspectMachine();
  const stopping = new AbortController();
  const signal = AbortSignal.any([stopping.signal, ...(options.signal ? [options.signal] : [])]);
  setMaxListeners(0, signal);
  const plans = new Map<string, Promise<PreparedOrder>>();
  let [traces, busy] = [0, 0];
  let failure: unknown;
  const idle =
    options.idleSeconds === undefined
      ? undefined
      : setTimeout(() => busy === 0 && stopping.abort(), options.idleSeconds * 1000);

  async function run(lab: Lab, id: string, order: Order, mailbox: Mailbox): Promise<void> {
    const { planned, trials, player } = await cached(plans, fingerprint(order), () => prepareOrder(order, options));
    const trial = trials.get(id);
    if (!trial || signal.aborted || (!trial.scripted && (await isSpent(order, planned, mailbox)))) return;
    const { trace, fatal } = await runTrial(lab, trial, {
      player,
      signal,
      // The trace holds its turns too, so a lost message loses no count.
      onTurn: (turn) => void (trial.scripted || mailbox.spend({ ...turn, id, model: trial.model }).catch(() => {})),
    });
    // A key or an endpoint that fails here may work for another worker.
    if (fatal === undefined || hasLeaked(labelAll(evidenceOf(trace)))) await mailbox.send({ trace });
    if (fatal !== undefined) throw new UserError(fatal, EXIT.incomplete);
    if (trace.ending.kind === "interrupted") return;
    traces++;
    options.onTrace?.(trace);
  }

  await Lab.use(machine, (lab) =>
    consume({
      url: options.queue,
      concurrency: options.concurrency ?? 4,
      signal,
      onReady: () => options.onReady?.(machine.notices),
      async handle(id, data, mailboxAt) {
        const mailbox = mailboxAt(isObject(data) ? String(data.mailbox) : "");
        busy++;
        try {
          await run(lab, id, readOrder(data), mailbox);
        } catch (error) {
          if (signal.aborted) return;
          failure = error;
          stopping.abort();
          await mailbox.send({ notice: `The worker on ${hostname()} stopped: ${messageOf(error)}` }).catch(() => {});
        } finally {
          busy--;
          idle?.refresh();
        }
      },
    }),
  ).finally(async () => {
    clearTimeout(idle);
    await Promise.allSettled([...plans.values()].map(async (prepared) => (await prepared).player.close?.()));
  });
  if (failure) throw failure;
  return { traces };
}
