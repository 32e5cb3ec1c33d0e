import { SingleBar } from "cli-progress";
import { thousands } from "../core/text.js";
import { tell } from "./terminal.js";

const PLAIN_LINE_MS = 5_000;

/** A bar on a terminal, and a plain line now and then anywhere else. */
export class Progress {
  readonly #bar?: SingleBar;
  readonly #startedAt = Date.now();
  #lastLineAt = Date.now();
  #done: number;
  #detail = "";

  constructor(
    private readonly total: number,
    private readonly alreadyDone = 0,
  ) {
    this.#done = alreadyDone;
    if (!process.stderr.isTTY || alreadyDone === total) return;
    this.#bar = new SingleBar({
      format: "{bar} {line}",
      barsize: 14,
      barCompleteChar: "█",
      barIncompleteChar: "░",
      clearOnComplete: true,
      linewrap: true,
    });
    this.#bar.start(total, alreadyDone, { line: this.#line() });
  }

  advance(detail = ""): void {
    this.moveTo(this.#done + 1, detail);
  }

  moveTo(done: number, detail: string): void {
    this.#done = done;
    this.#detail = detail;
    if (this.#bar) return void this.#bar.update(this.#done, { line: this.#line() });
    if (Date.now() - this.#lastLineAt < PLAIN_LINE_MS && this.#done < this.total) return;
    this.#lastLineAt = Date.now();
    tell(this.#line());
  }

  stop(): void {
    this.#bar?.stop();
  }

  #line(): string {
    const fresh = this.#done - this.alreadyDone;
    const left = ((Date.now() - this.#startedAt) / fresh) * (this.total - this.#done);
    const parts = [
      `${thousands(Math.floor(this.#done))}/${thousands(this.total)}`,
      fresh > 0 && left > 0 && `${duration(left)} left`,
      this.#detail,
    ];
    return parts.filter(Boolean).join(" · ");
  }
}

function duration(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  if (seconds < 90) return `${seconds}s`;
  return seconds < 5_400 ? `${Math.round(seconds / 60)}m` : `${(seconds / 3_600).toFixed(1)}h`;
}
