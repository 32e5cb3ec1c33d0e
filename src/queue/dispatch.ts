import { setTimeout as sleep } from "node:timers/promises";
import { Queue } from "bullmq";
import { messageOf } from "../core/errors.js";
import { sumOfTokens, tokensBy } from "../core/model.js";
import type { Trace } from "../core/trace.js";
import { modelLabelOf } from "../core/trace.js";
import type { Trial } from "../core/trial.js";
import type { Recorder } from "../run/recorder.js";
import { connectRedis, Mailbox } from "./mailbox.js";
import { type Order, QUEUE_NAME, type Spend, type WorkerMessage } from "./protocol.js";

const ROUND_MS = 200;
const MOST_QUEUED = 1_000;
const NOTICE_AFTER_MS = 15_000;
const GIVE_UP_MS = 600_000;
const SHUTDOWN_MS = 2_000;

export interface DispatchOptions {
  url: string;
  order: Order;
  fresh?: boolean;
  signal?: AbortSignal;
  onNotice?(notice: string): void;
}

/**
 * Has workers run the trials. The database, not Redis, knows what is done: each round stores what workers sent,
 * and queues each trial that is neither done nor queued. So losing a job, a worker or Redis loses time, but no trial.
 */
export async function dispatch(trials: Trial[], recorder: Recorder, options: DispatchOptions): Promise<void> {
  const { order, signal, onNotice = () => {} } = options;
  const redis = await connectRedis(options.url);
  const queue = new Queue<Order>(QUEUE_NAME, {
    connection: redis,
    defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
  });
  queue.on("error", () => {});
  const mailbox = new Mailbox(redis, order.mailbox);
  const own = new Map(trials.map((trial) => [trial.id, trial]));
  const pending = new Map(own);
  const withdraw = async () => {
    const waiting = await queue.getRanges(["waiting"], 0, -1);
    await Promise.all(waiting.filter((id) => own.has(id)).map((id) => queue.remove(id)));
  };
  let storeFailure: unknown;
  let [lastProgressAt, hasNotified, stallReason] = [Date.now(), false, "no worker took a trial"];

  function store(spends: Spend[], messages: WorkerMessage[]) {
    try {
      for (const spend of spends) if (recorder.recording.models.has(spend.model)) recorder.spend(spend, spend);
      for (const message of messages) {
        if ("notice" in message) onNotice(message.notice);
        else if (
          pending.get(message.trace.id)?.model === modelLabelOf(message.trace) &&
          accept(message.trace, recorder)
        )
          pending.delete(message.trace.id);
      }
    } catch (error) {
      storeFailure = error;
      throw error;
    }
    if (spends.length + messages.length > 0) lastProgressAt = Date.now();
    const { tokens, cost } = recorder.recording.budget;
    return { tokens, cost };
  }

  async function round(): Promise<void> {
    // Read the jobs first. A worker sends its trace before its job is removed, so one of the two is always seen.
    const queued = new Set(await queue.getRanges(["waiting", "active"], 0, -1));
    const active = new Set(await queue.getRanges(["active"], 0, -1));
    await mailbox.collect(store);
    if ([...active].some((id) => pending.has(id))) lastProgressAt = Date.now();
    const isWanted = (id: string) => pending.has(id) && recorder.mayStart(pending.get(id)?.model ?? "");
    await Promise.all([...queued].filter((id) => own.has(id) && !isWanted(id)).map((id) => queue.remove(id)));
    const absent = [...pending.keys()].filter((id) => !queued.has(id));
    for (const id of absent) if (!isWanted(id)) pending.delete(id);
    const room = Math.max(0, MOST_QUEUED - (pending.size - absent.length));
    const jobs = absent
      .filter(isWanted)
      .slice(0, room)
      .map((jobId) => ({ name: "trial", data: order, opts: { jobId } }));
    if (jobs.length > 0) await queue.addBulk(jobs);
  }

  /** Whether `work` ended in time. While Redis is away, its commands just wait. */
  const within = (milliseconds: number, work: Promise<unknown>) =>
    Promise.race([work.then(() => true), sleep(milliseconds, false, { ref: false })]);
  try {
    if (options.fresh) await mailbox.discard();
    // Jobs that an earlier collector left waiting carry its budget, so they are removed and queued anew.
    await withdraw();
    for (let current: Promise<unknown> | undefined; pending.size > 0 && !signal?.aborted; ) {
      current ??= round().then(
        () => sleep(pending.size > 0 ? ROUND_MS : 0),
        (error) => {
          stallReason = `Redis said: ${messageOf(error)}`;
          return sleep(ROUND_MS);
        },
      );
      if (await within(ROUND_MS * 2, current)) current = undefined;
      if (storeFailure) throw storeFailure;
      const quiet = Date.now() - lastProgressAt;
      if (quiet > NOTICE_AFTER_MS && !hasNotified)
        onNotice(
          redis.status === "ready"
            ? "Waiting for a worker. Start one with `leakhunt worker --queue URL`."
            : "Waiting for Redis to come back.",
        );
      hasNotified = quiet > NOTICE_AFTER_MS;
      if (quiet < GIVE_UP_MS) continue;
      for (const { model } of pending.values())
        recorder.halt(
          model,
          `nothing happened for ${GIVE_UP_MS / 60_000} minutes: ${redis.status === "ready" ? stallReason : "Redis is away"}`,
        );
      break;
    }
  } finally {
    // Workers must not go on spending for a run that has stopped.
    pending.clear();
    await within(
      SHUTDOWN_MS,
      withdraw().catch(() => {}),
    );
    await within(SHUTDOWN_MS, queue.close());
    redis.disconnect();
  }
}

/** A restart of Redis may have lost the last reports of spending, but the trace has them all. */
function accept(trace: Trace, recorder: Recorder): boolean {
  const counted = recorder.recording.store.ledger.spentOn([trace.id]);
  const spent = sumOfTokens(trace.turns);
  recorder.spend(
    trace,
    tokensBy((kind) => (spent[kind] ?? 0) - (counted[kind] ?? 0)),
  );
  return recorder.accept(trace);
}
