import { codeUnits, unitTable } from "../canary/code-units.js";
import { HINTS } from "./names.js";
import { oddnessOf, SHORTEST_RANDOM } from "./randomness.js";

const IN_TOKEN = unitTable((character) => /[\w.+-]/.test(character));
const MOSTLY_DIGITS = /\d[\da-f]{15}|[a-z]\d{12}|[\da-f]{8}-[\da-f]{4}-/i;
const LONGEST_TOKEN = 4_096;
const IN_WORD = unitTable((character) => /[\w!#$%&*@^?~.+-]/.test(character));
const [SHORTEST_WORD, LONGEST_WORD] = [7, 100];

const DIGIT = 30;
const LETTERS = unitTable((character) =>
  /[a-z_]/i.test(character) ? character.charCodeAt(0) & 31 : /\d/.test(character) ? DIGIT : 0,
);
const trigramOf = (text: string) =>
  [...text.slice(0, 3)].reduce((gram, letter) => (gram << 5) | (LETTERS[letter.charCodeAt(0)] as number), 0);
/** One bit for each three characters, set if they start a hint or end in a digit. It is small enough to stay in the processor's cache. */
const LEADS = new Int32Array(2 ** 10).fill(1 << DIGIT);
for (const gram of HINTS.map(trigramOf)) LEADS[gram >> 5] = (LEADS[gram >> 5] as number) | (1 << gram);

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
  const leads: Leads = { hints: [], numbers: [], words: [], tokens: tokensIn(units, text) };
  for (let at = 0, gram = 0, done = 0, end = text.length; at < end; at++) {
    const letter = LETTERS[units[at] as number] as number;
    gram = ((gram << 5) | letter) & 0x7fff;
    if ((((LEADS[gram >> 5] as number) >> letter) & 1) === 0) continue;
    if (letter !== DIGIT) leads.hints.push(at - 2);
    else if (at >= done) done = addWordAt(leads, units, at, end);
  }
  return leads;
}

/** Adds the word around a digit, and its runs of digits. Gives its end. */
function addWordAt({ words, numbers }: Leads, units: Uint16Array, digit: number, length: number): number {
  let [start, end, run] = [digit, digit, 0];
  while (start > 0 && IN_WORD[units[start - 1] as number] === 1) start--;
  for (; end < length && IN_WORD[units[end] as number] === 1; end++) {
    run = LETTERS[units[end] as number] === DIGIT ? run + 1 : 0;
    if (run === 3) numbers.push(end - 2);
  }
  if (end - start >= SHORTEST_WORD && end - start <= LONGEST_WORD) words.push([start, end]);
  return end;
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
