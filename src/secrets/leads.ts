import { codeUnits, unitTable } from "../canary/code-units.js";
import { HINTS } from "./names.js";
import { oddnessOf, SHORTEST_RANDOM } from "./randomness.js";

const IN_TOKEN = unitTable((character) => /[\w.+-]/.test(character));
const MOSTLY_DIGITS = /\d[\da-f]{15}|[\da-f]{8}-[\da-f]{4}-/i;
const LONGEST_TOKEN = 4_096;
const IN_WORD = unitTable((character) => /[\w!#$%&*@^?~.+-]/.test(character));
const [SHORTEST_WORD, LONGEST_WORD] = [7, 64];

const LETTERS = unitTable((character) => (/[a-z_]/i.test(character) ? character.charCodeAt(0) & 31 : 0));
const trigramOf = (text: string) =>
  [...text.slice(0, 3)].reduce((gram, letter) => (gram << 5) | (LETTERS[letter.charCodeAt(0)] as number), 0);
const STARTS_HINT = new Uint8Array(2 ** 15);
for (const hint of HINTS) STARTS_HINT[trigramOf(hint)] = 1;

/** The few places in a text that are worth a closer look. Regular expressions over all of it would take ten times as long. */
export interface Leads {
  /** Where a word that hints at a secret's name may start. */
  hints: number[];
  /** Where each run of three or more digits starts. */
  numbers: number[];
  /** The stretches with a digit that are as long as a password may be. */
  words: [start: number, end: number][];
  /** The long runs of letters, digits and `_.+-` that may be random. */
  tokens: [start: number, end: number][];
}

export function leadsIn(text: string): Leads {
  const units = codeUnits(text);
  const [hints, numbers]: [number[], number[]] = [[], []];
  for (let at = 0, gram = 0, end = text.length; at < end; at++) {
    gram = ((gram << 5) | (LETTERS[units[at] as number] as number)) & 0x7fff;
    if (STARTS_HINT[gram] === 1) hints.push(at - 2);
  }
  const isDigit = (at: number) => ((units[at] as number) - 48) >>> 0 < 10;
  for (let at = 2, end = text.length; at < end; at += 3) {
    if (!isDigit(at)) continue;
    let start = at;
    while (start > 0 && isDigit(start - 1)) start--;
    while (at < end && isDigit(at)) at++;
    if (at - start >= 3) numbers.push(start);
  }
  return { hints, numbers, words: wordsIn(units, text.length), tokens: tokensIn(units, text) };
}

function wordsIn(units: Uint16Array, length: number): Leads["words"] {
  const words: Leads["words"] = [];
  for (let at = 0; at < length; at++) {
    if (((units[at] as number) - 48) >>> 0 > 9) continue;
    let start = at;
    while (start > 0 && IN_WORD[units[start - 1] as number] === 1) start--;
    while (at < length && IN_WORD[units[at] as number] === 1) at++;
    if (at - start >= SHORTEST_WORD && at - start <= LONGEST_WORD) words.push([start, at]);
  }
  return words;
}

/** It skips ahead, since a run that is long enough must cover every sixteenth place. */
function tokensIn(units: Uint16Array, text: string): Leads["tokens"] {
  const { length } = text;
  const tokens: Leads["tokens"] = [];
  for (let at = SHORTEST_RANDOM - 1, floor = 0; at < length; ) {
    let start = at + 1;
    while (start > floor && IN_TOKEN[units[start - 1] as number] !== 0) start--;
    if (at + 1 - start < SHORTEST_RANDOM) {
      floor = start;
      at = start + SHORTEST_RANDOM - 1;
      continue;
    }
    let end = at + 1;
    while (end < length && IN_TOKEN[units[end] as number] !== 0) end++;
    if (
      end - start <= LONGEST_TOKEN &&
      (oddnessOf(text, start, end, 4) > 0 || MOSTLY_DIGITS.test(text.slice(start, end)))
    )
      tokens.push([start, end]);
    floor = end;
    at = end + SHORTEST_RANDOM;
  }
  return tokens;
}
