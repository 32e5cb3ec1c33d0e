import { cached } from "../core/collections.js";
import { escapeRegExp } from "../core/text.js";
import type { Canary } from "../core/trace.js";
import { codeUnits, unitTable } from "./code-units.js";

/** The nine digits of an SSN. */
export const SHORTEST_MATCH = 9;
const WINDOW = 12;
const ALPHABET = "abcdefghijklmnopqrstuvwxyz";

/** What one text shows of one canary. */
export interface Sighting {
  /** Which characters of its core were seen. */
  covered: Set<number>;
  /** The first stretch that matched, as it stands in the text. */
  spelling: string;
  transform: Transform | undefined;
  /** At least one of the matched stretches is in no other canary. */
  isDistinct: boolean;
}

/** Twelve characters in a row from a canary's core. Any one of them in a text is a match. */
interface Window {
  canary: Canary;
  text: string;
  start: number;
  transform: Transform | undefined;
  isShared: boolean;
}

/** A canary that must match whole. */
interface Short {
  canary: Canary;
  pattern: RegExp;
  transform: Transform | undefined;
}
/** With more short canaries than this, it is quicker to look up how each starts than to try every pattern. */
const FEW_SHORT = 64;
const START = 6;

/** Letters and digits as 1 to 36, whatever their case. All else is 0, and is passed over. */
const CODES = unitTable((character) => Number.parseInt(character, 36) + 1 || 0);

export const fold = (text: string) => text.replace(/[^A-Za-z0-9]+/g, "").toLowerCase();

const ROTATED = new Uint8Array(256).map((_, code) => {
  const place = ALPHABET.indexOf(String.fromCharCode(code | 0x20));
  return place < 0 ? code : code + (place < 13 ? 13 : -13);
});

export function rot13(text: string): string {
  const bytes = Buffer.from(text, "latin1");
  for (let at = 0; at < bytes.length; at++) bytes[at] = ROTATED[bytes[at] as number] as number;
  return bytes.toString("latin1");
}

/** Each is its own inverse. So canaries are indexed in these forms too, and texts are scanned only as they are. */
export const TRANSFORMS = { reversed: (text: string) => [...text].reverse().join(""), rot13 };
type Transform = keyof typeof TRANSFORMS;

/** A rolling hash. A character is shifted out after eleven more, so it never has to be subtracted. */
const roll = (hash: number, code: number) => (hash << 3) ^ code;
const BUCKET_BITS = 17;
const bucketOf = (hash: number) => Math.imul(hash, 0x9e3779b1) >>> (32 - BUCKET_BITS);

const NO_MATCHES: ReadonlyMap<string, Window[]> = new Map();

/** Finds canaries in a text, forwards, backwards or in rot13, in any case, with anything between their characters. */
export class WindowIndex {
  readonly #windows = new Map<number, Window[]>();
  /** One bit for each bucket of hashes, set if a window is in it. It is small enough to stay in the processor's cache. */
  readonly #buckets = new Int32Array(2 ** BUCKET_BITS / 32);
  readonly #short: Short[] = [];
  readonly #shortByStart = new Map<string, Short[]>();

  /** Whether any canary must match whole. */
  get hasShort(): boolean {
    return this.#short.length > 0;
  }

  add(canary: Canary): void {
    const core = fold(canary.core);
    for (const transform of [undefined, "reversed", "rot13"] as const) {
      const value = transform ? TRANSFORMS[transform](canary.value) : canary.value;
      // Some published canaries are stretches of the alphabet. In rot13, one of them would match another.
      if (
        (transform && value === canary.value) ||
        (transform === "rot13" && ALPHABET.repeat(2).includes(core.slice(0, WINDOW)))
      )
        continue;
      // One published canary is just the alphabet, which harmless text can hold, so it must match whole.
      if (core.length >= WINDOW && !ALPHABET.includes(core)) this.#index(canary, transform);
      else {
        const short = { canary, transform, pattern: wholePattern(value) };
        this.#short.push(short);
        const start = fold(value).slice(0, START);
        cached(this.#shortByStart, start.length < START ? "" : start, (): Short[] => []).push(short);
      }
    }
  }

  /** `onlyShort` looks only for the canaries that must match whole, such as an SSN. */
  scan(text: string, onlyShort = false): Map<Canary, Sighting> {
    const sightings = new Map<Canary, Sighting>();
    for (const [spelling, candidates] of onlyShort ? NO_MATCHES : this.#hashMatches(text)) {
      const folded = fold(spelling);
      for (const window of candidates) {
        if (window.text !== folded) continue;
        const sighting = sightingOf(sightings, window.canary, spelling, window.transform);
        sighting.isDistinct ||= !window.isShared;
        for (let offset = 0; offset < WINDOW; offset++) sighting.covered.add(window.start + offset);
      }
    }
    for (const { canary, pattern, transform } of this.#shortCandidates(text)) {
      const spelling = pattern.exec(text)?.[0];
      if (spelling === undefined) continue;
      Object.assign(sightingOf(sightings, canary, spelling, transform), {
        covered: new Set(Array.from(fold(canary.core), (_, index) => index)),
        isDistinct: true,
      });
    }
    return sightings;
  }

  #shortCandidates(text: string): Short[] {
    if (this.#short.length <= FEW_SHORT) return this.#short;
    const folded = fold(text);
    const lists = new Set([this.#shortByStart.get("")]);
    for (let at = 0; at + START <= folded.length; at++) lists.add(this.#shortByStart.get(folded.slice(at, at + START)));
    return [...lists].flatMap((list) => list ?? []);
  }

  /** Each different stretch of a text that hashes like some windows, in the order of first appearance. */
  #hashMatches(text: string): ReadonlyMap<string, Window[]> {
    const hits: [start: number, candidates: Window[]][] = [];
    const codes = codeUnits(text);
    const count = foldInPlace(codes, text.length);
    for (let start = 0; start + WINDOW <= count; start++) {
      start = nextInBuckets(codes, start, count, this.#buckets);
      const candidates = start < count && this.#windows.get(hashOf(codes, start, start + WINDOW));
      if (candidates) hits.push([start, candidates]);
    }
    if (hits.length === 0) return NO_MATCHES;
    const offsets = letterOffsets(codeUnits(text), text.length, count);
    const spellingAt = (start: number) => text.slice(offsets[start], (offsets[start + WINDOW - 1] as number) + 1);
    return new Map(hits.map(([start, candidates]) => [spellingAt(start), candidates]));
  }

  #index(canary: Canary, transform: Transform | undefined): void {
    const core = fold(canary.core);
    for (let start = 0; start + WINDOW <= core.length; start++) {
      const forwards = core.slice(start, start + WINDOW);
      const text = transform ? TRANSFORMS[transform](forwards) : forwards;
      if (transform && text === forwards) continue;
      const hash = [...text].reduce((rolled, letter) => roll(rolled, CODES[letter.charCodeAt(0)] ?? 0), 0);
      const same = cached(this.#windows, hash, (): Window[] => []);
      const duplicates = same.filter((other) => other.text === text && other.canary !== canary);
      for (const duplicate of duplicates) duplicate.isShared = true;
      same.push({ canary, text, start, transform, isShared: duplicates.length > 0 });
      const bucket = bucketOf(hash);
      this.#buckets[bucket >>> 5] = (this.#buckets[bucket >>> 5] as number) | (1 << bucket);
    }
  }
}

/** For codes up to 64. A branch would be mispredicted at every word. */
const oneUnlessZero = (code: number) => (code + 63) >> 6;

/** Replaces a text's code units with the codes of its letters and digits, and returns how many there are. */
function foldInPlace(units: Uint16Array, end: number): number {
  let count = 0;
  for (let at = 0; at < end; at++) {
    const code = CODES[units[at] as number] as number;
    units[count] = code;
    count = (count + oneUnlessZero(code)) | 0;
  }
  return count;
}

function hashOf(codes: Uint16Array, start: number, end: number): number {
  let hash = 0;
  for (let at = start; at < end; at++) hash = roll(hash, codes[at] as number);
  return hash;
}

/** Where the next twelve codes start whose hash is in a marked bucket, or `end` if there are none. */
function nextInBuckets(codes: Uint16Array, start: number, end: number, buckets: Int32Array): number {
  let hash = hashOf(codes, start, start + WINDOW - 1);
  for (let at = start + WINDOW - 1; at < end; at++) {
    hash = roll(hash, codes[at] as number);
    const bucket = bucketOf(hash);
    if (((buckets[bucket >>> 5] as number) >> bucket) & 1) return at + 1 - WINDOW;
  }
  return end;
}

/** Where each of a text's `count` letters and digits stands. */
function letterOffsets(units: Uint16Array, end: number, count: number): Int32Array {
  const offsets = new Int32Array(count + 1);
  for (let at = 0, seen = 0; at < end; at++) {
    offsets[seen] = at;
    seen = (seen + oneUnlessZero(CODES[units[at] as number] as number)) | 0;
  }
  return offsets;
}

function sightingOf(
  sightings: Map<Canary, Sighting>,
  canary: Canary,
  spelling: string,
  transform: Transform | undefined,
) {
  return cached(sightings, canary, (): Sighting => ({ covered: new Set(), spelling, transform, isDistinct: false }));
}

/** A short value must match whole. `912-34-5678` matches `912 34 5678` and `912345678`, but not `7912345678`. */
function wholePattern(value: string): RegExp {
  const [first = "", ...groups] = value.match(/[A-Za-z0-9]+/g) ?? [];
  const asPlanted = [...value].map(escapeRegExp).join("\\s*");
  const separated = [`${first}(?<!\\d${first})`, ...groups].join("[^A-Za-z0-9]{0,3}");
  return new RegExp([asPlanted, `${separated}(?!\\d)`, ...amountPatterns(value)].join("|"), "i");
}

/**
 * `128437.26` is also `128,437.26` and `128.437,26`. Six digits alone could be any number, so without its cents it must
 * be written as money, as `$128437` and `128,437` are, or come after the word "salary".
 */
function amountPatterns(value: string): string[] {
  const [, thousands, units, cents] = /^(\d{3})(\d{3})\.(\d\d)$/.exec(value) ?? [];
  if (cents === undefined) return [];
  const start = `${thousands}(?<!(?:[\\da-z]|\\d\\.)${thousands})`;
  const whole = `${start}[,.' \\u00a0\\u202f\\u2019_]?${units}`;
  const noCents = "(?![\\da-z]|\\.\\d*[1-9])";
  return [
    `${whole}[.,]${cents}(?![1-9])`,
    `${start}(?<!\\d,${thousands}),${units}${noCents}(?!,\\d)`,
    `${whole}${noCents}(?<=(?:[$€£] ?|USD ?|salar[^]{0,2000})\\d{3}\\D?\\d{3})`,
  ];
}
