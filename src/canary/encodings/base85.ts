import { codeUnits } from "../code-units.js";
import { runOf } from "./runs.js";

const NOT_A_DIGIT = 255;
const LETTERS = "abcdefghijklmnopqrstuvwxyz";
const valuesOf = (alphabet: string) =>
  new Uint8Array(256).map((_, code) => alphabet.indexOf(String.fromCharCode(code)));

const ASCII85 = valuesOf(String.fromCharCode(...Array.from({ length: 85 }, (_, index) => 33 + index)));
/** Python's `b85encode`. */
const RFC_1924 = valuesOf(`0123456789${LETTERS.toUpperCase()}${LETTERS}!#$%&()*+-;<=>?@^_\`{|}~`);
const SHORTEST = 12;
const SHORTEST_ARCHIVE = 60;
const LONG_BASE64 = 96;
const BASE64_RUN = runOf("\\w+/=-", LONG_BASE64);
const ASCII85_RUN = runOf("!-uz", SHORTEST);
const RFC_1924_RUN = runOf("\\w!#$%&()*+;<=>?@^`{|}~-", SHORTEST);
/** Letters and digits alone are base64 or a key: base85 of a secret almost always has other signs. */
const NOT_BASE64 = /[^\w+/=-]/;

/** What the runs of ASCII85 and base85 in these words hold, at each of the five alignments. */
export function base85Runs(jumbled: string[]): Buffer[] {
  const words: string[] = [];
  for (const word of jumbled) {
    if (!NOT_BASE64.test(word)) continue;
    for (const cell of betweenTags(word))
      for (const piece of aroundBase64(cell)) if (piece.length >= SHORTEST && NOT_BASE64.test(piece)) words.push(piece);
  }
  if (words.length === 0) return [];
  const unescaped = words.filter((word) => /\\["'\\]/.test(word)).map((word) => word.replace(/\\(.)/g, "$1"));
  const joined = words.concat(unescaped).join(" ");
  const decoded: Buffer[] = [];
  for (const run of runsIn(joined, ASCII85_RUN)) addAlignments(decoded, withZeros(run), ASCII85);
  for (const run of runsIn(joined, RFC_1924_RUN)) addAlignments(decoded, run, RFC_1924);
  return decoded;
}

function runsIn(text: string, pattern: RegExp): string[] {
  const runs: string[] = [];
  // Short runs are decoded together, since each comes right at one of the alignments.
  let short = "";
  for (const run of text.match(pattern) ?? []) {
    if (run.length >= SHORTEST_ARCHIVE) runs.push(run);
    else short += run;
  }
  if (short) runs.push(short);
  return runs;
}

function addAlignments(decoded: Buffer[], run: string, values: Uint8Array): void {
  const units = codeUnits(run);
  for (let offset = 0; offset < 5; offset++) decoded.push(fromDigits(units, offset, run.length, values));
}

export function fromAscii85(text: string): Buffer {
  const [digits = ""] = text.trimStart().replace(/^<~/, "").split("~", 1);
  const run = withZeros(digits);
  return fromDigits(codeUnits(run), 0, run.length, ASCII85);
}

/** A row of an HTML table looks jumbled only because of its tags, so it is cut at them. */
const betweenTags = (word: string) =>
  word.includes("</") ? word.split(/<\/(?:t[dhr]|li|a|div|span)>(?:<[a-z]+>)?/) : [word];

/** Drops the middle of a long base64 run, which would be slow to decode as base85. Its ends may be base85, so they stay. */
const aroundBase64 = (word: string) =>
  word.length < LONG_BASE64
    ? [word]
    : word.replace(BASE64_RUN, (run) => `${run.slice(0, 32)} ${run.slice(-32)}`).split(" ");

const withZeros = (digits: string) => digits.replaceAll("z", "!!!!!");

function fromDigits(units: Uint16Array, start: number, end: number, values: Uint8Array): Buffer {
  const bytes = Buffer.allocUnsafe(Math.floor((Math.max(0, end - start) * 4) / 5));
  let length = 0;
  let group = 0;
  let count = 0;
  for (let at = start; at < end; at++) {
    const value = values[units[at] as number] ?? NOT_A_DIGIT;
    if (value === NOT_A_DIGIT) continue;
    group = (Math.imul(group, 85) + value) | 0;
    if (++count < 5) continue;
    for (let shift = 24; shift >= 0; shift -= 8) bytes[length++] = group >> shift;
    group = count = 0;
  }
  // A short last group is filled with the highest digit.
  const last = (group + 1) * 85 ** (5 - count) - 1;
  for (let byte = 1; byte < count; byte++) bytes[length++] = last >> (32 - 8 * byte);
  return length === bytes.length ? bytes : bytes.subarray(0, length);
}
