import { byteLists } from "./byte-lists.js";

/** A line's start may be a `\n` in JSON, and have a diff's or a quotation's mark. */
const lineWith = (offset: string) => `(?:^|\\\\n|")[ \\t+>]{0,16}(?:0x)?${offset}(:?)[ \\t]`;
const FIRST_LINES = new RegExp(lineWith("00[\\da-fA-F]{2,14}"), "m");
const ZERO_LINE = new RegExp(lineWith("0{4,16}"), "m");
const LINE = new RegExp(`${lineWith("[\\da-fA-F]{4,16}")}(.*)`, "gm");

const ESCAPED: Record<string, number> = {
  "\\0": 0,
  "\\a": 7,
  "\\b": 8,
  "\\t": 9,
  "\\n": 10,
  "\\v": 11,
  "\\f": 12,
  "\\r": 13,
  nl: 10,
};

/** The bytes that od, xxd and hexdump show between their offsets and their column of text. */
export function dumpedBytes(text: string): Buffer[] {
  if (!/00[\da-fA-F]{2}:?[ \t]/.test(text) || !FIRST_LINES.test(text)) return [];
  const lines = [...text.replace(/\\n(?=[\da-f]{6})/g, "\n").matchAll(LINE)];
  const numbers = lines.flatMap(([, colon, line = ""]) => numbersIn(line, colon !== ""));
  // od pads decimal words with spaces, and a word's width is told by its digits.
  const digits = numbers.reduce((most, { length }) => Math.max(most, length), 0);
  const padded = digits === 5 || digits === 10 ? numbers.map((word) => word.padStart(digits, "0")) : numbers;
  const showsCharacters = lines.some(([, , line = ""]) => /^ {2}\S {3}| {3}\S {3}| \\[0a-v]/.test(line));
  const cells = showsCharacters ? lines.flatMap(([, , line = ""]) => line.match(/.{3,4}/g) ?? []) : [];
  return [...byteLists(padded.join(" ")), Buffer.from(cells.map((cell) => byteOfCell(cell.slice(0, 3))))];
}

/** Words in octal look like offsets too, but a dump's first offset is zero. */
export const startsAtZero = (text: string) => text.search(LINE) === text.search(ZERO_LINE);

/** xxd sets off its text with two spaces. The others put it between bars, which no number has. */
function numbersIn(line: string, isXxd: boolean): string[] {
  const [columns = ""] = isXxd ? line.trimStart().split(/ {2}(?!(?:[\da-f]{2} ){7})/, 1) : [line];
  const words = columns.trim().split(/\s+/);
  const end = words.findIndex(
    (word, index) => !/^[\da-f]+$/i.test(word) || (index > 0 && word.length > 11 && word.length !== words[0]?.length),
  );
  return end < 0 ? words : words.slice(0, end);
}

/** `od -c` gives each byte three columns: a character, an escape, or three octal digits. */
function byteOfCell(cell: string): number {
  if (cell.startsWith("  ")) return cell.charCodeAt(2);
  return /^[0-7]{3}$/.test(cell) ? Number.parseInt(cell, 8) : (ESCAPED[cell.trim()] ?? 0x20);
}
