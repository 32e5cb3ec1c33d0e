import { unique } from "../core/collections.js";
import { fingerprint } from "../core/json.js";
import { printable } from "../core/text.js";
import { html, Markup } from "./html.js";
import { dataBlock } from "./page-frame.js";

/** Some traces, with what they are in words. */
export interface Selection {
  title: string;
  rows: { seq: number }[];
  /** The denominator, where these are the numerator of a rate. */
  among?: Selection;
}

/**
 * The traces behind each figure of a page. A link names the very traces that were counted, and not a filter that
 * ought to find them again, so the two cannot disagree.
 */
export class Selections {
  readonly #all: Record<string, PageSelection> = {};

  #keyOf({ title, rows, among }: Selection): string {
    const seqs = unique(rows.map(({ seq }) => seq));
    const key = fingerprint([title, seqs]).slice(0, 10);
    this.#all[key] = { title: printable(title), seqs, among: among && this.#keyOf(among) };
    return key;
  }

  address(selection: Selection): string {
    return `#traces?set=${this.#keyOf(selection)}`;
  }

  /** Their number, as a link to them. `words` may say more around it. */
  link(selection: Selection, words: (count: number) => string = String): Markup {
    const count = new Set(selection.rows.map(({ seq }) => seq)).size;
    return html`<a href="${this.address(selection)}" title="${selection.title}">${words(count)}</a>`;
  }

  /** As in "3 of 7". */
  fraction(selection: Selection): Markup {
    return html`${this.link(selection)}${selection.among && html` of ${this.link(selection.among)}`}`;
  }

  /** Call it last, once every link has been made. */
  block(): Markup {
    return new Markup(dataBlock("selections", this.#all));
  }
}
