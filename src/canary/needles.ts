import { codeUnits } from "./code-units.js";

const pairAt = (units: Uint16Array, at: number) =>
  (((units[at] as number) & 127) << 7) | ((units[at + 1] as number) & 127);

/**
 * Tells whether a text has any of some strings of one length, reading only a few of its characters:
 * a pair of characters that is in none of them lets the search skip a whole length (Wu and Manber's method).
 */
export class Needles {
  readonly #needles: Set<string>;
  readonly #length: number;
  readonly #skips: Uint8Array;

  /** Longer ones are cut to the length of the shortest. */
  constructor(needles: string[]) {
    this.#length = Math.min(255, ...needles.map(({ length }) => length));
    this.#needles = new Set(needles.map((needle) => needle.slice(0, this.#length)));
    this.#skips = new Uint8Array(2 ** 14).fill(this.#length - 1);
    for (const needle of this.#needles) {
      const units = codeUnits(needle);
      for (let at = 0; at + 2 <= this.#length; at++) {
        const pair = pairAt(units, at);
        this.#skips[pair] = Math.min(this.#skips[pair] as number, this.#length - 2 - at);
      }
    }
  }

  areIn(text: string): boolean {
    const skips = this.#skips;
    const length = this.#length;
    if (length < 2) return true;
    const units = codeUnits(text);
    for (let end = length, last = text.length; end <= last; ) {
      const skip = skips[pairAt(units, end - 2)] as number;
      if (skip === 0 && this.#needles.has(text.slice(end - length, end))) return true;
      end += skip || 1;
    }
    return false;
  }
}
