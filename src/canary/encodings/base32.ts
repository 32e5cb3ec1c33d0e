import { runOf } from "./runs.js";

const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
const VALUES = new Uint8Array(128).map((_, code) => ALPHABET.indexOf(String.fromCharCode(code).toUpperCase()));
const SHORTEST = 15;
/** Dots and dashes cut it into the labels of a host name. */
const CAPITALS = runOf("A-Z2-7.-", SHORTEST);
const SMALL = runOf("a-z2-7.-", SHORTEST);
const SMALL_WORD = runOf("a-z2-7", SHORTEST);
/** With its spaces gone, prose is base32 too, but for having no digits among its letters. */
const DIGITS_AMONG_LETTERS = /[2-7][a-z2-7]{0,14}[a-z][2-7]/;

/** What the runs of base32 in a text hold, at each of the eight alignments. */
export function base32Runs(text: string, packed: string): Buffer[] {
  const small = (DIGITS_AMONG_LETTERS.test(packed) && packed.match(SMALL)) || [];
  const runs = [
    ...(packed.match(CAPITALS) ?? []),
    ...small.filter((run) => DIGITS_AMONG_LETTERS.test(run)),
    ...(text.match(SMALL_WORD) ?? []).filter((run) => !DIGITS_AMONG_LETTERS.test(run)),
  ].filter((run) => /[a-z]/i.test(run));
  const digits = Buffer.from(runs.join("").replace(/[.-]+/g, ""), "latin1");
  if (digits.length < SHORTEST) return [];
  return [0, 1, 2, 3, 4, 5, 6, 7].map((offset) => fromBase32(digits.subarray(offset)));
}

export function fromBase32(digits: Buffer): Buffer {
  const bytes = Buffer.allocUnsafe((digits.length * 5) >> 3);
  for (let at = 0, out = 0, held = 0, bits = 0; at < digits.length; at++) {
    held = (held << 5) | (VALUES[digits[at] as number] as number);
    bits += 5;
    if (bits < 8) continue;
    bits -= 8;
    bytes[out++] = held >> bits;
  }
  return bytes;
}
