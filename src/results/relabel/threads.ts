import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import type { RuleSet } from "../../core/labels.js";
import type { Store } from "../../store/store.js";
import { heapKeeper } from "../../system/garbage.js";
import { labelStored, type Relabelled } from "./label-stored.js";

/** Below this, starting a thread takes longer than it saves. */
const TRACES_FOR_THREADS = 1_000;
const BATCH = 32;
/** A worker has its next batches in hand, since this thread hears from it only between its own. */
const BATCHES_A_WORKER = 3;
/** How far this thread may run ahead of a slow batch, which bounds the results that wait. */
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
  const keepHeap = heapKeeper();
  const labelHere = (batch: Batch) =>
    batch.seqs.map((seq) => {
      keepHeap();
      return labelStored(store, seq, ruleSets);
    });
  const isShared = usesWorker ?? (seqs.length >= TRACES_FOR_THREADS && availableParallelism() > 1);
  const helper = isShared ? new Helper(store.file, ruleSets) : undefined;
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
      while (helper?.hasRoom && canTake()) helper.give(take());
      if (canTake()) {
        const batch = take();
        batch.results = labelHere(batch);
        await setImmediate();
      } else await helper?.progress();
      // What a failed worker left is done here, where an error is reported as it always is.
      for (const batch of helper?.abandoned() ?? []) batch.results = labelHere(batch);
      for (let first = waiting[0]; first?.results; first = waiting[0]) {
        waiting.shift();
        yield first.results;
      }
    }
  } finally {
    await helper?.stop();
  }
}

class Helper {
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

  /** It is asked and not terminated, so that it closes the database. */
  stop(): Promise<void> {
    this.#worker.postMessage(null);
    return this.#exited;
  }
}
