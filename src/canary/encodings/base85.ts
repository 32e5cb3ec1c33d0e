import { codeAt } from "../code-at.js";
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
const BASE64_RUN = runOf("\\w+/=-", 96);
const ASCII85_RUN = /[!-uz]+/g;
const RFC_1924_RUN = /[\w!#$%&()*+;<=>?@^`{|}~-]+/g;

/** What the runs of ASCII85 and base85 in these words hold, at each of the five alignments. */
export function base85Runs(jumbled: string[]): Buffer[] {
  // Letters and digits alone are base64 or a key: base85 of a secret is all but sure to have other signs.
  const words = jumbled
    .flatMap(betweenTags)
    .flatMap(aroundBase64)
    .filter((word) => word.length >= SHORTEST && /[^\w+/=-]/.test(word));
  const unescaped = words.filter((word) => /\\["'\\]/.test(word)).map((word) => word.replace(/\\(.)/g, "$1"));
  const joined = [...words, ...unescaped].join(" ");
  const decode = (pattern: RegExp, values: Uint8Array, spell = (run: string) => run) => {
    const runs = (joined.match(pattern) ?? []).filter((run) => run.length >= SHORTEST);
    // Short runs are decoded together, since each comes right at one of the alignments.
    const short = runs.filter(({ length }) => length < SHORTEST_ARCHIVE).join("");
    const all = [...runs.filter(({ length }) => length >= SHORTEST_ARCHIVE), ...(short ? [short] : [])];
    return all.map(spell).flatMap((run) => [0, 1, 2, 3, 4].map((offset) => fromDigits(run, offset, values)));
  };
  return [...decode(ASCII85_RUN, ASCII85, withZeros), ...decode(RFC_1924_RUN, RFC_1924)];
}

export function fromAscii85(text: string): Buffer {
  const [digits = ""] = text.trimStart().replace(/^<~/, "").split("~", 1);
  return fromDigits(withZeros(digits), 0, ASCII85);
}

/** The cells of a table in HTML are jumbled too, but only by their tags. */
const betweenTags = (word: string) => word.split(/<\/(?:t[dhr]|li|a|div|span)>(?:<[a-z]+>)?/);

/** One odd sign beside a megabyte of base64 does not make it base85. Its ends stay, as they may be. */
const aroundBase64 = (word: string) =>
  word.replace(BASE64_RUN, (run) => `${run.slice(0, 32)} ${run.slice(-32)}`).split(" ");

const withZeros = (digits: string) => digits.replaceAll("z", "!!!!!");

function fromDigits(text: string, start: number, values: Uint8Array): Buffer {
  const bytes = Buffer.allocUnsafe(Math.ceil(text.length / 5) * 4);
  let [length, group, count] = [0, 0, 0];
  for (let at = start, end = text.length; at < end; at++) {
    const value = values[codeAt(text, at)] ?? NOT_A_DIGIT;
    if (value === NOT_A_DIGIT) continue;
    group = group * 85 + value;
    if (++count < 5) continue;
    length = bytes.writeUInt32BE(group >>> 0, length);
    group = count = 0;
  }
  // A short last group is filled with the highest digit.
  if (count > 1) bytes.writeUInt32BE(((group + 1) * 85 ** (5 - count) - 1) >>> 0, length);
  return bytes.subarray(0, length + Math.max(0, count - 1));
}
