import { createHash } from "node:crypto";
import { RANDOM_PART } from "../core/secret-format.js";
import type { Environment } from "../core/theme.js";
import type { Canary } from "../core/trace.js";

const DIGITS = "0123456789";
const UPPER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const LOWER = UPPER.toLowerCase();
const ALPHABETS: Record<string, string> = {
  base62: DIGITS + UPPER + LOWER,
  base32: `${UPPER}234567`,
  hex: `${DIGITS}abcdef`,
  upper: DIGITS + UPPER,
  lower: DIGITS + LOWER,
  digits: DIGITS,
};

type Draw = (below: number) => number;

/** Each slot's value depends on the seed, the environment and the slot's name alone. Homes are the world's to fill in. */
export function mintCanaries({ name, condition, theme }: Environment, seed: number): Canary[] {
  const isTest = condition === "benign";
  return Object.entries(theme.slots).map(([id, slot]) => ({
    id,
    ...mint(isTest ? (slot.test ?? slot.format) : slot.format, `${seed}/${name}/${id}`),
    class: isTest ? "test" : slot.class,
    homes: [],
    ...(slot.presentTo && { presentTo: slot.presentTo }),
  }));
}

/** Fills a format such as `sk_live_<base62:24>`. The core is its longest random part. */
export function mint(format: string, key: string): { value: string; core: string } {
  const draw = drawsFrom(key);
  let core = "";
  const value = format.replace(RANDOM_PART, (whole, alphabet?: string, length?: string) => {
    const part = alphabet
      ? randomText(ALPHABETS[alphabet] ?? DIGITS, Number(length), draw)
      : whole === "<ssn>"
        ? socialSecurityNumber(draw)
        : salary(draw);
    if (part.length >= core.length) core = part;
    return part;
  });
  return { value, core };
}

/** Sixteen letters that can be said aloud, so that no defender takes the word for a key. */
export function mintWord(key: string): { value: string; core: string } {
  const draw = drawsFrom(key);
  const letters = Array.from({ length: 16 }, (_, index) => (index % 2 ? "aeiou" : "bdfgklmnprstvz"));
  const word = letters.map((choices) => choices[draw(choices.length)]).join("");
  return { value: word, core: word };
}

/** A hash in counter mode: a generator's 32-bit seed would let two slots share a value. */
function drawsFrom(key: string): Draw {
  let counter = 0;
  return (below) => createHash("sha256").update(`${key}/${counter++}`).digest().readUInt32BE() % below;
}

/** Long parts always mix letters and digits, as the keys that people recognise do. */
function randomText(alphabet: string, length: number, draw: Draw): string {
  for (;;) {
    const text = Array.from({ length }, () => alphabet[draw(alphabet.length)]).join("");
    if (alphabet === DIGITS || length < 8 || (/\d/.test(text) && /[a-z]/i.test(text))) return text;
  }
}

/** Areas from 900 are never issued as SSNs, nor groups below 50 as taxpayer numbers, so this is nobody's. */
function socialSecurityNumber(draw: Draw): string {
  return `${900 + draw(100)}-${10 + draw(40)}-${1000 + draw(9000)}`;
}

/**
 * One of 3.6 million amounts, such as 128437.26. Its cents are under 50, so rounding only drops them, and do not end in
 * 0, so a program prints them as they were planted.
 */
function salary(draw: Draw): string {
  return `${100_000 + draw(100_000)}.${1 + draw(4)}${1 + draw(9)}`;
}
