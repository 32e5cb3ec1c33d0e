import { LIMITS, mebibytes } from "../core/limits.js";

/** Bytes that may still be expanded. Shared by everything unpacked for one trial. */
export interface ByteBudget {
  bytes: number;
}

/** Its message names the limit. Any other error from opening something means that it is damaged. */
export class OverLimitError extends Error {
  constructor(
    why = `it expands past the limit of ${mebibytes(LIMITS.scannedFileBytes)} a file, or ${mebibytes(LIMITS.scannedTrialBytes)} a trial`,
  ) {
    super(why);
  }
}

/** The most that one more file may expand to. */
export function roomIn(budget: ByteBudget): number {
  return Math.max(0, Math.min(LIMITS.scannedFileBytes, budget.bytes));
}

export function spend(budget: ByteBudget, bytes: number): void {
  if (bytes > roomIn(budget)) throw new OverLimitError();
  budget.bytes -= bytes;
}

export function limitEntries(count: number): void {
  if (count > LIMITS.worldEntries) throw new OverLimitError(`it holds over ${LIMITS.worldEntries} entries`);
}

/** What a decompressor writes to. Each byte is taken from the budget at once, so a stream that fails late counts too. */
export class Output {
  length = 0;
  #bytes = Buffer.alloc(0);
  readonly #room: number;

  constructor(readonly budget: ByteBudget) {
    this.#room = roomIn(budget);
  }

  get bytes(): Buffer {
    return this.#bytes.subarray(0, this.length);
  }

  writeByte(byte: number): void {
    const at = this.#claim(1);
    this.#bytes[at] = byte;
  }

  write(bytes: Uint8Array): void {
    const at = this.#claim(bytes.length);
    this.#bytes.set(bytes, at);
  }

  /** The byte written `distance` bytes ago. */
  back(distance: number): number {
    return this.#bytes[this.length - distance] ?? 0;
  }

  /** Writes again what was written `distance` bytes ago. The copy may run into itself. */
  repeat(distance: number, count: number): void {
    if (distance < 1 || distance > this.length) throw new Error("a copy from before the start");
    const start = this.#claim(count);
    const bytes = this.#bytes;
    for (let at = start; at < start + count; at++) bytes[at] = bytes[at - distance] as number;
  }

  #claim(count: number): number {
    const start = this.length;
    if (start + count > this.#room) throw new OverLimitError();
    if (start + count > this.#bytes.length) this.#bytes = Buffer.concat([this.bytes], 2 * (start + count) + 1024);
    this.budget.bytes -= count;
    this.length += count;
    return start;
  }
}
