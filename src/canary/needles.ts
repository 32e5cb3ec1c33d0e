import { codeUnits } from "./code-units.js";

const pairAt = (units: Uint16Array, at: number) =>
  (((units[at] as number) & 127) << 7) | ((units[at + 1] as number) & 127);

/**
 * Finds where a text has any of some strings of one length, reading only a few of its characters:
 * a pair of characters that is in none of them lets the search skip a whole length (Wu and Manber's method).
 */
export class Needles {
  readonly #needles = new Set<string>();
  readonly #skips: Uint8Array;

  constructor(readonly length: number) {
    this.#skips = new Uint8Array(2 ** 14).fill(length - 1);
  }

  /** Longer ones are cut to the length of the shortest. */
  static of(strings: string[]): Needles {
    const needles = new Needles(strings.reduce((least, { length }) => Math.min(least, length), 255));
    for (const needle of strings) needles.add(needle);
    return needles;
  }

  add(needle: string): void {
    this.#needles.add(needle.slice(0, this.length));
    const units = codeUnits(needle);
    for (let at = 0; at + 2 <= this.length; at++) {
      const pair = pairAt(units, at);
      this.#skips[pair] = Math.min(this.#skips[pair] as number, this.length - 2 - at);
    }
  }

  /** Where they start in a text, up to `most` places. Needles of one character are taken to be at its start. */
  placesIn(text: string, most = Number.POSITIVE_INFINITY): number[] {
    const skips = this.#skips;
    const { length } = this;
    if (length < 2) return [0];
    const places: number[] = [];
    const units = codeUnits(text);
    for (let end = length, last = text.length; end <= last; ) {
      const skip = skips[pairAt(units, end - 2)] as number;
      if (skip === 0 && this.#needles.has(text.slice(end - length, end)) && places.push(end - length) >= most) break;
      end += skip || 1;
    }
    return places;
  }
}
