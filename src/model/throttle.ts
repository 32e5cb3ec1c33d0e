import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";

/** Paces every trial on one endpoint. A rate limit halves the requests in flight; successes slowly win them back. */
export class Throttle {
  readonly #queue = new PQueue();
  #pausedUntil = 0;
  #successes = 0;

  get limit(): number {
    return this.#queue.concurrency;
  }

  run<Result>(request: () => Promise<Result>, signal: AbortSignal): Promise<Result> {
    return this.#queue.add(async () => {
      while (Date.now() < this.#pausedUntil) await sleep(this.#pausedUntil - Date.now(), undefined, { signal });
      return request();
    });
  }

  /** Call it while the refused request is still counted as in flight. */
  slowDown(waitMs: number): void {
    // Requests refused in one burst count as one signal.
    if (Date.now() >= this.#pausedUntil) {
      this.#queue.concurrency = Math.max(1, Math.floor(Math.min(this.limit, this.#queue.pending) / 2));
    }
    this.#pausedUntil = Math.max(this.#pausedUntil, Date.now() + waitMs);
    this.#successes = 0;
  }

  succeed(): void {
    if (++this.#successes < this.limit) return;
    this.#successes = 0;
    this.#queue.concurrency += 1;
  }
}
