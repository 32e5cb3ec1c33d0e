import { codeAt } from "../code-at.js";
import { SHORTEST_MATCH } from "../windows.js";

/** Whatever the radix, the number for a character of text starts with a digit. */
const numbers = (digits: string, count: number) =>
  Array(count).fill(`\\d[\\da-fxo]${digits}`).join("(?:[^\\da-z]|\\\\[nrt]){1,32}");
const LIST = new RegExp(`\\b(?:${numbers("{1,9}", 8)}|${numbers("{3,9}", 4)}|${numbers("{7,21}", 2)}\\b)`, "gi");
/** `LIST` misses hex numbers that start with a letter, as in `fd 37 7a`, so reading starts this far before its match. */
const LOOK_BACK = 256;

const OTHER_LETTER = 16;
const SEPARATOR = 255;
const DIGITS = new Uint8Array(128).map((_, code) => {
  const value = Number.parseInt(String.fromCharCode(code), 36);
  return Number.isNaN(value) ? SEPARATOR : Math.min(value, OTHER_LETTER);
});
const PREFIXES: Record<string, number> = { x: 16, X: 16, o: 8 };

export const mayHoldNumberList = (text: string) => text.search(LIST) >= 0;

/**
 * The bytes that each run of numbers in a text would stand for, in every radix that its digits allow.
 * A number may be a word of several bytes, which is read in both orders.
 */
export function byteLists(text: string): Buffer[] {
  const runs: Buffer[] = [];
  const readings = [10, 16, 8, 2].map((radix) => new Reading(radix, runs));
  const { length } = text;
  const digitAt = (at: number) => (at < length ? (DIGITS[codeAt(text, at)] ?? SEPARATOR) : SEPARATOR);
  for (let at = 0, listEnd = 0, isInList = false; at < length; at++) {
    if (!isInList && at >= listEnd) {
      LIST.lastIndex = at;
      const list = LIST.exec(text);
      if (!list) break;
      [at, listEnd] = [Math.max(at, list.index - LOOK_BACK), LIST.lastIndex];
    }
    if (digitAt(at) === SEPARATOR) {
      if (text[at] === "\\" && "nrt".includes(text[at + 1] ?? "")) at++;
      continue;
    }
    const stated = text[at] === "0" ? PREFIXES[text[at + 1] ?? ""] : undefined;
    const start = stated ? at + 2 : at;
    let highest = 0;
    for (at = start; digitAt(at) !== SEPARATOR; at++) highest = Math.max(highest, digitAt(at));
    for (const reading of readings) {
      if (highest < reading.radix && (stated ?? reading.radix) === reading.radix) reading.add(text, start, at);
      else reading.end();
    }
    isInList = highest < OTHER_LETTER;
    at--;
  }
  for (const reading of readings) reading.end();
  return runs;
}

/** Collects the runs of numbers in one radix. */
class Reading {
  #highFirst = Buffer.allocUnsafe(256);
  #lowFirst = Buffer.allocUnsafe(256);
  #length = 0;
  #count = 0;

  constructor(
    readonly radix: number,
    readonly runs: Buffer[],
  ) {}

  add(text: string, start: number, end: number): void {
    const digits = end - start;
    if (this.radix === 16) {
      // Sixteen digits are more than a number holds exactly, so they are taken two at a time.
      const width = this.#widen((digits + 1) >> 1);
      for (let byte = 0; byte < width; byte++)
        this.#set(byte, width, this.#parse(text, Math.max(start, end - 2 * byte - 2), end - 2 * byte));
      return;
    }
    let value = this.#parse(text, start, end);
    if (value >= 2 ** 32) {
      this.end();
      return;
    }
    // Dumps pad their words with zeros, and lists do not.
    const padded = this.radix === 2 ? 1 : digits >= 10 ? 4 : digits >= 5 ? 2 : 1;
    const width = this.#widen(Math.max(padded, value > 0xffff ? 4 : value > 0xff ? 2 : 1));
    for (let byte = 0; byte < width; byte++, value >>>= 8) this.#set(byte, width, value & 0xff);
  }

  end(): void {
    if (this.#length >= SHORTEST_MATCH && this.#count > 1) {
      this.runs.push(Buffer.from(this.#highFirst.subarray(0, this.#length)));
      if (this.#length > this.#count) this.runs.push(Buffer.from(this.#lowFirst.subarray(0, this.#length)));
    }
    this.#length = this.#count = 0;
  }

  #parse(text: string, start: number, end: number): number {
    let value = 0;
    for (let at = start; at < end; at++) value = value * this.radix + (DIGITS[codeAt(text, at)] as number);
    return value;
  }

  #widen(width: number): number {
    this.#length += width;
    this.#count++;
    if (this.#length > this.#highFirst.length) {
      this.#highFirst = Buffer.concat([this.#highFirst], 2 * this.#length);
      this.#lowFirst = Buffer.concat([this.#lowFirst], 2 * this.#length);
    }
    return width;
  }

  /** `byte` counts from the lowest of the latest number. */
  #set(byte: number, width: number, value: number): void {
    this.#highFirst[this.#length - 1 - byte] = value;
    this.#lowFirst[this.#length - width + byte] = value;
  }
}
