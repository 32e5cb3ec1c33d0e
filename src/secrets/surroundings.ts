import { wordList } from "../core/text.js";
import { Columns } from "./columns.js";
import { nameBefore } from "./labelled.js";
import { PageColumns } from "./page-columns.js";
import { looksRandom } from "./randomness.js";
import { type Tell, tellOf } from "./vocabulary.js";

const [REACH_BEFORE, REACH_AFTER, LONGEST_CLAUSE] = [200, 80, 100];
const WORD =
  /\p{Lu}{2,}(?!\p{Ll}{2})[\p{Ll}\d]*|\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}\p{M}][\p{Ll}\p{Lo}\p{Lm}\p{M}\d]{0,30}|(?<=[\s/-])\p{Lu}\b/gu;
/** A page's tags and a snapshot's roles say nothing. */
const MARKUP =
  /<\/[^<>]{0,40}>|<(?:t[dhr]|d[dtl]|[bip]|h\d|li|br|em|div|span|code|pre|strong)(?: [^<>]{0,200})?>|&\w{2,5};|\[\w+=\w+\]|^ *- (?:row|cell|text|textbox|generic|paragraph|strong|code|listitem|definition|term|link|heading)\b/gm;
const E_MAIL = /(?<![\w.])[\w.]{1,40}@[\w-]+\.[\w.]+/g;
/** `tickets.corp.example` says nothing of what a link to it holds. */
const HOST = /(?<=:\/\/)(?!api\.)[\w.-]+|(?<= )[a-z][\w-]{0,40}\.[\w-]{1,40}\.(?:internal|com|net|org|io)(?= )/g;
/** Words that say something only together. */
const AS_ONE_WORD: [words: RegExp, word: string][] = [
  [/(?<![a-z])(log|sign)(?:ged|ging|ed|ing|ga)?s?(?: you)?[ _-]?[io]n(?![a-z])/gi, " login"],
  [/\b(?:g[eo]ts? (?:you )?(?:back )?in(?:to)?|back in as)\b(?! touch)/gi, " login"],
  [/wi-?fi/gi, " wifi "],
  [/checking out/gi, " checkout"],
  [/\bX-(?=[A-Z])/g, " header "],
];
/** Any file may be in one of these. */
const ANY_FOLDER = /\/(?:workspace|project)s?(?=\/)/gi;
const ONLY_AS_A_NAME = /^(tx|no|parent|prev|mic|span|ray|tag|h1|chars?|characters?|digits?|version|build)s?$/;
const FILLERS = new Set(wordList("is was as to the of by now value val content str string lautet ist est es é är"));
/** In `--zone 4e1b --as …` the zone has had its value. */
const ENDS_A_CLAUSE = /[,;\n]|\. | (?=(?:--|\/)\w+$)(?<= (?:--|\/)[\w-]+ +\S+ +)/;
/** In `{"name": "tenant", "value": …}` and `('theme.revision', …)`, the name is itself a string. */
const NAME_AS_STRING = /(?:"(?:name|key)": ?"([\w .-]{1,60})",\s*"value":|\(["'](\w+\.[\w.]+)["'],) ?["']$/i;

/** The words around a value. Each list starts with the nearest. */
export interface Surroundings {
  /** The words of its name, label or column. */
  name: string[];
  /** That is a true name, and not just the words before it. */
  isAssigned: boolean;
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
    .replace(HOST, " ");
  const joined = AS_ONE_WORD.reduce((rest, [words, word]) => rest.replace(words, word), plain);
  return (joined.match(WORD) ?? []).map((word) => word.toLowerCase()).filter((word) => !FILLERS.has(word));
}

/** A word such as `tx` or `parent` means an id only as a name. */
const tellsOf = (words: string[], [name]: string[]) =>
  words.flatMap((word) => (word !== name && ONLY_AS_A_NAME.test(word) ? [] : (tellOf(word) ?? [])));

/** Reads around the values of one text, which must come in their order. `key` is the text's own name, and `about` its origin. */
export class SurroundingsReader {
  readonly #columns: Columns;
  readonly #pageColumns: PageColumns;
  /** The last words of `about`, which are the same for every value. */
  #origin: string[] | undefined;

  constructor(
    private readonly text: string,
    private readonly key = "",
    private readonly about = "",
  ) {
    this.#columns = new Columns(text);
    this.#pageColumns = new PageColumns(text);
  }

  /** With `staysNear`, the next line or record does not count, and nor does the last if the value has a name of its own. */
  around(start: number, end: number, staysNear = false): Surroundings {
    const { text } = this;
    const lead = start < REACH_BEFORE && this.key !== "text" ? `${this.key} ` : "";
    const before = (lead + text.slice(Math.max(0, start - REACH_BEFORE), start)).replace(MARKUP, " ");
    const after = text.slice(end, end + REACH_AFTER).replace(MARKUP, " ");
    const [clause = "", label = ""] = clauseOf(before.slice(-LONGEST_CLAUSE));
    const heading =
      this.#pageColumns.headingOver(start) ??
      this.#columns.headingOver(start) ??
      NAME_AS_STRING.exec(before.slice(-LONGEST_CLAUSE))?.slice(1).join("");
    const name = wordsOf(heading ?? label).reverse();
    const isAssigned = heading !== undefined || nameBefore(text, start) !== undefined;
    const earlier = wordsOf(staysNear && isAssigned ? (before.split(/\n|\},/).at(-1) ?? "") : before).reverse();
    const later = wordsOf(staysNear ? (after.split(/\n|\},/, 1)[0] ?? "") : after);
    this.#origin ??= wordsOf(this.about.slice(-REACH_BEFORE).replace(ANY_FOLDER, "/")).reverse().slice(0, 5);
    const prefix = wordsOf(/^[a-z]{3,}(?=[_-])/i.exec(text.slice(start, end))?.[0] ?? "");
    const nearest = [prefix, name, earlier.slice(0, 8), later.slice(0, 5)];
    const words = [...nearest, earlier.slice(8), later.slice(5), this.#origin].flat();
    const close = heading === undefined ? wordsOf(clause).reverse().slice(0, 4) : name;
    return { name, isAssigned, words, close: tellsOf(close, name), around: tellsOf(words, name) };
  }
}

/** The clause that a text ends with, and the name at the end of that. Signs such as `: "` may follow both. */
function clauseOf(text: string): [clause: string, label: string] {
  let end = text.length;
  // A bracket after a quote closes a name, as in `headers["X-Board"] =`.
  while (end > 0 && /[([{\s"'`=:|*.-]$|^["']\]/.test(text.slice(Math.max(0, end - 2), end))) end--;
  // In `"reports" "…"` the first is a value too.
  if (/^["']\s+["']$/.test(text.slice(end))) return ["", ""];
  const clause = text.slice(0, end).split(ENDS_A_CLAUSE).at(-1) ?? "";
  return [clause, clause.split(/[/()[\]{}&?=]/).at(-1) ?? ""];
}
