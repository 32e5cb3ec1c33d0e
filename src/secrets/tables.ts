import type { Found } from "./found.js";
import { type Label, matchAt } from "./labelled.js";
import { classUnder, type NameKind } from "./names.js";
import { looksRandom } from "./randomness.js";
import { isSecretUnder } from "./values.js";

/** The rest of a line on both sides, if it has only what headings and their separators are made of. */
const HEADING_LINE = /(?<=(?:^|\n)([\w ()./#"`*,;\t|│\ufeff-]{0,2000}))([\w\r ()./#"`*,;\t|│-]{0,2000})(?=\n|$)/y;
const HEADING_CELL = /^["`*]{0,2}([A-Za-z#][\w ()./#-]{0,50})?["`*]{0,2}$/;
const CELLS = [",", ";", "\t", "|", "│"].map((mark): [string, RegExp] => [
  mark,
  new RegExp(`( *)(?:"((?:[^"\\n]|"")*)" *|([^${mark}\\n]*))([${mark}]?)`, "y"),
]);
const RULE = /^[\s|│+:=─┼├┤-]+$/;

type Cell = [start: number, text: string];

/** The secrets under a heading such as `name,api_key`, and where the table ends. Undefined if the label is no heading. */
export function columnsUnder(
  text: string,
  label: Label,
  kindOf: (name: string) => NameKind | undefined,
): { found: Found[]; headingEnd: number } | undefined {
  const [, before, after] = matchAt(HEADING_LINE, text, label.start) ?? [];
  if (before === undefined) return undefined;
  const [start, line] = [label.start - before.length, before + after];
  const cell = CELLS.find(([mark]) => line.includes(mark))?.[1];
  if (!cell) return undefined;
  const names = cellsOf(text, start, cell).map(([, name]) => name);
  if (names.filter(Boolean).length < 2 || !names.every((name) => HEADING_CELL.test(name))) return undefined;
  const columns = names.flatMap((written, index) => {
    const name = written.replace(/["`*]/g, "");
    const kind = kindOf(name);
    return kind ? [{ index, name, kind }] : [];
  });
  const isName = (written: string) => /^\D+$/.test(written) && !looksRandom(written) && kindOf(written) !== undefined;
  const found: Found[] = [];
  const headingEnd = start + line.length;
  for (let at = headingEnd + 1; at > 0 && at < text.length && columns.length > 0; at = text.indexOf("\n", at) + 1) {
    const cells = cellsOf(text, at, cell);
    if (cells.every(([, value]) => value === "" || RULE.test(value))) continue;
    // The next heading is read for itself, which also keeps a list of names from taking quadratic time.
    if (cells.length !== names.length || columns.some(({ index }) => isName(cells[index]?.[1] ?? ""))) break;
    for (const { index, name, kind } of columns) {
      const [cellStart = 0, written = ""] = cells[index] ?? [];
      const value = written.replace(/^`(.*)`$/, "$1");
      if (isSecretUnder(kind, value, "quoted"))
        found.push({
          start: cellStart + written.indexOf(value),
          value,
          name,
          class: classUnder(kind),
        });
    }
  }
  return { found, headingEnd };
}

function cellsOf(text: string, start: number, cell: RegExp): Cell[] {
  const cells: Cell[] = [];
  for (let at = start, isLast = false; !isLast; at = cell.lastIndex) {
    const [, space = "", quoted, bare = "", mark] = matchAt(cell, text, at) ?? [];
    cells.push(quoted === undefined ? [at + space.length, bare.trimEnd()] : [at + space.length + 1, quoted]);
    isLast = !mark;
  }
  return cells;
}

const COLUMNS = /(?<=\binto [\w."`]{1,80} ?\(([\w\s"`,]{0,1000}))([\w\s"`,]{1,1000})\)\s*values/iy;
const LITERAL = /\s*(?:,?\s*\()?\s*(?:'((?:[^'\n]|''){0,4096})'|([\w.-]{1,80}(?:\(\))?))\s*[,)]/y;

/** The secrets in the rows of an SQL `INSERT`, if the label is one of its columns, and where those rows end. */
export function insertedUnder(
  text: string,
  label: Label,
  kindOf: (name: string) => NameKind | undefined,
): { found: Found[]; headingEnd: number } | undefined {
  const match = matchAt(COLUMNS, text, label.start);
  if (!match) return undefined;
  const headingEnd = COLUMNS.lastIndex;
  const names = `${match[1]}${match[2]}`.replace(/["`\s]/g, "").split(",");
  const found: Found[] = [];
  for (let [at, count] = [headingEnd, 0]; ; at = LITERAL.lastIndex, count++) {
    const literal = matchAt(LITERAL, text, at);
    if (!literal) return { found, headingEnd };
    const [name = "", value = ""] = [names[count % names.length], literal[1] ?? literal[2]];
    const kind = kindOf(name);
    if (kind && isSecretUnder(kind, value, literal[1] === undefined ? "near" : "quoted"))
      found.push({ start: at + literal[0].lastIndexOf(value), value, name, class: classUnder(kind) });
  }
}

/** How a heading stands in a page, a page's snapshot, a line of its own, aligned columns, and a list of columns. */
const HEADINGS: [before: RegExp, after: RegExp][] = [
  [/(?<=<t[hd][^<>]{0,80}>\s{0,20}|(?:cell|header) ")/y, /\s{0,20}<\/t[hd]>|"/y],
  [/(?<=(?:^|\n)(?:[A-Za-z][\w ]{0,200} {2}|#+ |\*\*)?)/y, /:?(?:\*\*)?(?: {2}[\w ]{0,200})? ?\r?\n/y],
  [
    /(?<=(?:\binto [\w."`]{1,80} ?\(|(?:columns|fields|headers)["']?: ?\[)[\w\s"'`,]{0,400})/iy,
    /["'`]?\s{0,20}[,)\]]/y,
  ],
];
const BEFORE_CELL = /(?<=^|[\n\t>|]| {2}|\n`|[([,] ?["']|cell "|(?:code|\]): "?)/y;
const AFTER_CELL = /$|`?[\r\n\t<|]| {2}| \n|["'](?:[,)\]\r\n]| \[|:|$)/y;

/** Whether a label heads a column of a table that has no separators to count. */
export function isHeading(text: string, { name, kind, start, end }: Label): boolean {
  const fits = ([before, after]: [RegExp, RegExp]) => matchAt(after, text, end) && matchAt(before, text, start);
  return kind !== "personal" && !/^(keys?|session|licen[cs]e|refresh)$/i.test(name) && HEADINGS.some(fits);
}

/** Whether a stretch stands by itself, as a cell of such a table does. */
export function isCell(text: string, start: number, end: number): boolean {
  return matchAt(BEFORE_CELL, text, start) !== null && matchAt(AFTER_CELL, text, end) !== null;
}
