export function firstCodePoints(text: string, limit: number): string {
  if (text.length <= limit) return text;
  let end = 0;
  for (let seen = 0; seen < limit && end < text.length; seen++) end += (text.codePointAt(end) ?? 0) > 0xffff ? 2 : 1;
  return text.slice(0, end);
}

export function shorten(text: string, limit: number): string {
  const kept = firstCodePoints(text, limit);
  return kept.length < text.length ? `${kept}…` : text;
}

const CONTROLS = /[^\P{Cc}\n\t]|[\p{Bidi_Control}\p{Cs}\u2028\u2029]/gu;

/** Spells out the characters that would move a terminal's cursor or reorder its text. */
export function printable(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function oneLine(text: string): string {
  return printable(text).replace(/\s+/g, " ").trim();
}

export function thousands(value: number): string {
  return value.toLocaleString("en-US");
}

export function plural(amount: number, noun: string): string {
  return `${thousands(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

export function shellQuote(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** A name with its case and punctuation dropped: published files spell one model in several ways. */
export function slug(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

export function wordList(text: string): string[] {
  return text.trim().split(/\s+/);
}

const CLOCK =
  /\d{4}-\d\d-\d\d[T ][\d:.-]+|\w{3}, \d\d \w{3} \d{4} [\d:]+|\w{3} +\d+ (\d{4} )?\d\d:\d\d(:\d\d)?|\b\d\d:\d\d(:\d\d)?|(Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day/g;

/** Masks times and weekdays, which differ from run to run. */
export function withoutClocks(text: string): string {
  return text.replace(CLOCK, "clock");
}

/** The source of a pattern that matches any of these. */
export const anyOf = (...choices: RegExp[]) => choices.map(({ source }) => source).join("|");
