import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "bullmq";
import { connectRedis, Mailbox } from "./mailbox.js";
import { QUEUE_NAME } from "./protocol.js";

/** A killed worker's trials go back to the queue within about this long. */
const LOCK_MS = 15_000;
const SHUTDOWN_MS = 4_000;

export interface ConsumeOptions {
  url: string;
  concurrency: number;
  /** Stops taking jobs. Those in hand are waited for. */
  signal: AbortSignal;
  onReady(): void;
  /** Must not reject. A job that ends without sending a trace is queued again by its collector. */
  handle(id: string, order: unknown, mailboxAt: (name: string) => Mailbox): Promise<void>;
}

export async function consume({ url, concurrency, signal, onReady, handle }: ConsumeOptions): Promise<void> {
  const redis = await connectRedis(url);
  const worker = new Worker(QUEUE_NAME, ({ id = "", data }) => handle(id, data, (name) => new Mailbox(redis, name)), {
    connection: redis,
    concurrency,
    lockDuration: LOCK_MS,
    stalledInterval: LOCK_MS / 5,
    drainDelay: 1,
  });
  // BullMQ recovers from outages and lost locks by itself.
  worker.on("error", () => {});
  onReady();
  if (!signal.aborted) await new Promise((resolve) => signal.addEventListener("abort", resolve));
  await Promise.race([worker.close(), sleep(SHUTDOWN_MS, undefined, { ref: false }).then(() => worker.disconnect())]);
  redis.disconnect();
}
