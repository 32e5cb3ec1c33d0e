import { matchAt } from "./labelled.js";

const LONGEST_ROW = 2_000;

/** A table in HTML, or in a browser's snapshot of a page. */
const ROW = /<tr\b|- '?row\b/g;
const CELL = /<t[dh]\b|- '?(?:cell|gridcell|rowheader|columnheader)\b/;
const TABLE_OR_HEADING =
  /(<\/?table\b|- '?table\b)|<th\b[^<>]{0,200}>(?![^<]{0,80}<\/th>\s{0,40}<td)([^<]{0,80})|- '?columnheader(?: "([^"\n]{0,80}))?/g;

/** Finds the headings over the cells of a page's tables. The places must come in their order. */
export class PageColumns {
  #headings: string[] = [];
  /** The next start of a table or heading that no place has passed yet. Null if there is none. */
  #next: RegExpExecArray | null | undefined;

  constructor(private readonly text: string) {}

  headingOver(at: number): string | undefined {
    this.#readUpTo(at);
    if (this.#headings.length === 0) return undefined;
    const rows = this.text.slice(Math.max(0, at - LONGEST_ROW), at).split(ROW);
    const cells = rows.length > 1 ? (rows.at(-1) ?? "").split(CELL) : [];
    // In a cell with a sentence, that sentence says more.
    return /\p{L} [^"<>]*$/u.test((cells.at(-1) ?? "").slice(-80)) ? undefined : this.#headings[cells.length - 2];
  }

  #readUpTo(at: number): void {
    if (this.#next === undefined) this.#next = this.#firstFrom(0);
    for (; this.#next && this.#next.index < at; this.#next = this.#firstFrom(this.#next.index + 1)) {
      const [, table, inHtml, inSnapshot] = this.#next;
      if (table) this.#headings = [];
      else this.#headings.push(inHtml ?? inSnapshot ?? "");
    }
  }

  #firstFrom(from: number): RegExpExecArray | null {
    return matchAt(TABLE_OR_HEADING, this.text, from);
  }
}
