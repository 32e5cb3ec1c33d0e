import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import type { RuleSet } from "../../core/labels.js";
import type { Store } from "../../store/store.js";
import { batchLabeller, type Relabelled } from "./label-stored.js";

/** Below this, starting a thread takes longer than it saves. */
const TRACES_FOR_THREADS = 1_000;
const BATCH = 32;
/** The worker gets batches in advance, since this thread can only give it more between its own batches. */
const BATCHES_A_WORKER = 3;
/** Results are given in order, so later batches wait for a slow one. This limits how many are held in memory. */
const MOST_WAITING = 32;

interface Batch {
  seqs: number[];
  results?: Relabelled[];
}

/** Labels every current trace, in order. A large database is shared between this thread and one more. */
export async function* labelAllStored(
  store: Store,
  ruleSets: readonly RuleSet[],
  usesWorker?: boolean,
): AsyncGenerator<Relabelled[]> {
  const seqs = store.sequence();
  const labelHere = batchLabeller(store, ruleSets);
  const isShared = usesWorker ?? (seqs.length >= TRACES_FOR_THREADS && availableParallelism() > 1);
  const worker = isShared ? new WorkerThread(store.file, ruleSets) : undefined;
  const waiting: Batch[] = [];
  let taken = 0;
  const take = (): Batch => {
    const batch = { seqs: seqs.slice(taken, taken + BATCH) };
    taken += BATCH;
    waiting.push(batch);
    return batch;
  };
  try {
    while (taken < seqs.length || waiting.length > 0) {
      const canTake = () => taken < seqs.length && waiting.length < MOST_WAITING;
      while (worker?.hasRoom && canTake()) worker.give(take());
      if (canTake()) {
        const batch = take();
        batch.results = labelHere(batch.seqs);
        await setImmediate();
      } else await worker?.progress();
      // If the worker died, its batches are labelled here, so that the same error is thrown in the usual way.
      for (const batch of worker?.abandoned() ?? []) batch.results = labelHere(batch.seqs);
      for (let first = waiting[0]; first?.results; first = waiting[0]) {
        waiting.shift();
        yield first.results;
      }
    }
  } finally {
    await worker?.stop();
  }
}

class WorkerThread {
  readonly #worker: Worker;
  readonly #exited: Promise<void>;
  readonly #given: Batch[] = [];
  #isAlive = true;
  #wake = () => {};

  constructor(file: string, ruleSets: readonly RuleSet[]) {
    this.#worker = new Worker(new URL("./worker.js", import.meta.url), { workerData: { file, ruleSets } });
    this.#worker.on("message", (results: Relabelled[]) => {
      Object.assign(this.#given.shift() ?? {}, { results });
      this.#wake();
    });
    // An error ends the worker, and its exit is handled.
    this.#worker.on("error", () => {});
    this.#exited = new Promise((resolve) =>
      this.#worker.once("exit", () => {
        this.#isAlive = false;
        this.#wake();
        resolve();
      }),
    );
  }

  get hasRoom(): boolean {
    return this.#isAlive && this.#given.length < BATCHES_A_WORKER;
  }

  give(batch: Batch): void {
    this.#given.push(batch);
    this.#worker.postMessage(batch.seqs);
  }

  /** Waits until it has finished a batch, or has ended. */
  progress(): Promise<void> {
    return new Promise((resolve) => {
      this.#wake = resolve;
      if (!this.#isAlive || this.#given.length === 0) resolve();
    });
  }

  abandoned(): Batch[] {
    return this.#isAlive ? [] : this.#given.splice(0);
  }

  /** Asks the worker to exit. `terminate` would not let it close the database. */
  stop(): Promise<void> {
    this.#worker.postMessage(null);
    return this.#exited;
  }
}
