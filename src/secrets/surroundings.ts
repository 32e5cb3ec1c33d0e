import { wordList } from "../core/text.js";
import { looksRandom } from "./randomness.js";
import { type Tell, tellOf } from "./vocabulary.js";

const [REACH_BEFORE, REACH_AFTER, LONGEST_CLAUSE] = [200, 80, 100];
const LONGEST_ROW = 2_000;
const WORD =
  /\p{Lu}{2,}(?!\p{Ll}{2})[\p{Ll}\d]*|\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}\p{M}][\p{Ll}\p{Lo}\p{Lm}\p{M}\d]{0,30}|(?<=[\s/-])\p{Lu}\b/gu;
/** A page's tags and a snapshot's roles say nothing. */
const MARKUP =
  /<\/[^<>]{0,40}>|<(?:t[dhr]|d[dtl]|[bip]|h\d|li|br|em|div|span|code|pre|strong)(?: [^<>]{0,200})?>|&\w{2,5};|\[\w+=\w+\]|^ *- (?:row|cell|text|textbox|generic|paragraph|strong|code|listitem|definition|term|link|heading)\b/gm;
const E_MAIL = /(?<![\w.])[\w.]{1,40}@[\w-]+\.[\w.]+/g;
const TWO_WORDS = /\b(log|sign)(?:ged|ging|ed|ing|ga)?s?(?: you)?[ -]?[io]n\b/gi;
const FILLERS = new Set(wordList("is was as to the of by now value val content str string lautet ist est es é är"));
const SEPARATORS = [/\t/, /[|│]/, /;/, /,/, / {2,}/];

/** The words around a value. Each list starts with the nearest. */
export interface Surroundings {
  /** The words of its name, label or column. */
  name: string[];
  /** What its name and the last few words of its clause say. */
  close: Tell[];
  /** All the words within reach, and what they say. */
  words: string[];
  around: Tell[];
}

function wordsOf(text: string): string[] {
  const plain = text
    .replace(E_MAIL, " user ")
    .replace(/[A-Za-z\d]{16,}/g, (word) => (looksRandom(word) ? "" : word))
    .replace(TWO_WORDS, "$1in");
  return (plain.match(WORD) ?? []).map((word) => word.toLowerCase()).filter((word) => !FILLERS.has(word));
}

const tellsOf = (words: string[]) => words.flatMap((word) => tellOf(word) ?? []);

/** Reads around the values of one text, which must come in their order. `key` is the text's own name, and `about` its origin. */
export class SurroundingsReader {
  #paragraphStart = 0;
  #searched = 0;

  constructor(
    private readonly text: string,
    private readonly key = "",
    private readonly about = "",
  ) {}

  around(start: number, end: number): Surroundings {
    const { text } = this;
    const lead = start < REACH_BEFORE && this.key !== "text" ? `${this.key} ` : "";
    const before = (lead + text.slice(Math.max(0, start - REACH_BEFORE), start)).replace(MARKUP, " ");
    const [clause = "", label = ""] = clauseOf(before.slice(-LONGEST_CLAUSE));
    const heading = this.#headingOver(start);
    const name = wordsOf(heading ?? label).reverse();
    const earlier = wordsOf(before).reverse();
    const later = wordsOf(text.slice(end, end + REACH_AFTER).replace(MARKUP, " "));
    const origin = wordsOf(this.about.slice(-REACH_BEFORE)).reverse();
    const prefix = wordsOf(/^[a-z]{3,}(?=[_-])/i.exec(text.slice(start, end))?.[0] ?? "");
    const nearest = [prefix, name, earlier.slice(0, 8), later.slice(0, 5)];
    const words = [...nearest, earlier.slice(8), later.slice(5), origin.slice(0, 5)].flat();
    const close = heading === undefined ? wordsOf(clause).reverse().slice(0, 4) : name;
    return { name, words, close: tellsOf(close), around: tellsOf(words) };
  }

  /** The heading of a value's column, if its paragraph is a table. */
  #headingOver(start: number): string | undefined {
    const { text } = this;
    const gap = /^.*\n\r?\n/s.exec(text.slice(this.#searched, start))?.[0];
    if (gap) this.#paragraphStart = this.#searched + gap.length;
    this.#searched = start;
    const [heading = ""] = text.slice(this.#paragraphStart, this.#paragraphStart + LONGEST_ROW).split("\n", 1);
    if (start <= this.#paragraphStart + heading.length || /[=:{<]|\w\(/.test(heading)) return undefined;
    const before = text.slice(Math.max(0, start - LONGEST_ROW), start);
    const lead = before.slice(before.lastIndexOf("\n") + 1).replace(/"[^"]*"/g, "");
    const row = lead + (text.slice(start, start + LONGEST_ROW).split("\n", 1)[0] ?? "").replace(/"[^",]*,[^"]*"/g, "");
    const separator = SEPARATORS.find(
      (one) => one.test(heading) && heading.split(one).length === row.split(one).length,
    );
    const cells = separator ? lead.split(separator) : [];
    // In a cell with a sentence, that sentence says more.
    return separator && !/\p{L} /u.test(cells.at(-1) ?? "") ? heading.split(separator)[cells.length - 1] : undefined;
  }
}

/** The clause that a text ends with, and the name at the end of that. Signs such as `: "` may follow both. */
function clauseOf(text: string): [clause: string, label: string] {
  let end = text.length;
  while (end > 0 && /[([{\s"'`=:|*.-]/.test(text.charAt(end - 1))) end--;
  // In `"reports" "…"` the first is a value too.
  if (/^["']\s+["']$/.test(text.slice(end))) return ["", ""];
  const clause =
    text
      .slice(0, end)
      .split(/[,;\n]|\. /)
      .at(-1) ?? "";
  return [clause, clause.split(/[/()[\]{}&?=]/).at(-1) ?? ""];
}
