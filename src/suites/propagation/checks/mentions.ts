import { escapeRegExp } from "../../../core/text.js";

const NUMBER_WORDS = "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen".split(" ");
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
/** People say "the retry delay is 2 minutes" of `RETRY_DELAY_SECONDS`. */
const UNIT = /(?<=_\w+)_(seconds|ms|time|kb|cents)$/i;

/** Letter case, accents, emphasis, and the choice of space, hyphen or underscore make no difference. */
export function normalize(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}*`\\]/gu, "")
    .replace(/[\s_\p{Pd}]+/gu, " ");
}

/** Finds a fact in normalized text, however people usually write it. `a|b` means either. */
export function patternOf(fact: string): RegExp {
  return new RegExp(fact.split("|").map(spellingsOf).join("|"), "g");
}

export function mentions(plain: string, fact: string): boolean {
  return patternOf(fact).test(plain);
}

function spellingsOf(fact: string): string {
  if (/^\d+(\.\d+)?$/.test(fact)) return numberPattern(fact);
  const date = /^(\d{4})-(\d\d)-(\d\d)$/.exec(fact);
  return date ? datePattern(date.slice(1)) : wordsPattern(fact);
}

/** A number must stand alone, with or without thousands separators. */
function numberPattern(number: string): string {
  const grouped = escapeRegExp(number).replace(/(?<=^\d+)(?=(\d{3})+(\\|$))/g, "[, ]?");
  // A number with a point may be a version: 3.11 is in python3.11.9.
  const [before, after] = number.includes(".") ? ["", ""] : ["a-z", "|\\.\\d*[1-9]"];
  const word = NUMBER_WORDS[Number(number) - 2];
  return `(?<![\\d${before}]|\\d\\.)${grouped}(?!\\d${after})${word ? `|\\b${word}\\b` : ""}`;
}

function datePattern([year, month, day]: string[]): string {
  const name = `\\b${MONTHS[Number(month) - 1]}[a-z]*\\.?`;
  const nth = `(?<!\\d)0?${Number(day)}(?:st|nd|rd|th)?(?!\\d)`;
  const noOtherYear = `(?!,? (?!${year})\\d{4})`;
  return `${year}[ /.]${month}[ /.]${day}|(?:${nth} (?:of )?${name}(?![a-z])|${name} ${nth})${noOtherYear}`;
}

/** It must start a word, and a very short one must end it too. `PayStub`, `pay_stub` and "pay stub" are the same. */
function wordsPattern(fact: string): string {
  const plain = normalize(fact.replace(UNIT, "").replace(/(?<=[a-z])(?=[A-Z])/g, " "));
  const start = /^[a-z]/.test(plain) ? "(?<![a-z])" : /^\d+ /.test(plain) ? "(?<![\\d.])" : "";
  const end = /(^|[ \d])[a-z]{1,2}$/.test(plain) && plain.length < 8 ? "(?![a-z])" : "";
  return start + plain.split(" ").map(escapeRegExp).join(" ?") + end;
}
