const LONGEST_ROW = 2_000;
/** How far up a heading is looked for, from the first row that needs it. */
const FARTHEST = 5_000;
const SEPARATORS = [/\t/, /[|│]/, /;/, /,/, / {2,}/];
/** A line of code, or a sentence. */
const NO_HEADING = /[=:{<]|\w\(|^\s*(?:\(|\/\/)|(?:\p{L}+ ){5}/u;
const RULE = /^-+\+[+-]+\r?$/;
const QUOTED_CELL = /"[^"\n]*"/g;

/** Finds the headings over the places in one text, which must come in their order. */
export class Columns {
  /** The last row that was looked at, so that a long table is walked only once. */
  #last = { row: -1, top: -1, separator: SEPARATORS[0], cells: 0 };

  constructor(private readonly text: string) {}

  /** The heading of a place's column, if its line is a row of a table. */
  headingOver(at: number): string | undefined {
    const row = this.#lineStart(at);
    if (row <= 0) return undefined;
    for (const separator of SEPARATORS) {
      const cells = this.#cellsIn(row, separator);
      const top = cells > 1 ? this.#topOf(row, separator, cells) : row;
      const heading = this.#lineAt(top);
      if (top === row || NO_HEADING.test(heading)) continue;
      const before = this.text.slice(row, at).replace(QUOTED_CELL, "").split(separator);
      // In a cell with a sentence, that sentence says more.
      return /\p{L} /u.test(before.at(-1) ?? "") ? undefined : heading.split(separator)[before.length - 1];
    }
    return undefined;
  }

  /** The first of the lines above a row that have as many cells. */
  #topOf(row: number, separator: RegExp, cells: number): number {
    const last = this.#last;
    const isSameTable = last.separator === separator && last.cells === cells;
    let top = row;
    for (let above = this.#lineStart(top - 1); top > 0 && above >= 0; above = this.#lineStart(top - 1)) {
      if (isSameTable && top === last.row) top = last.top;
      else if (row - above < FARTHEST && (this.#cellsIn(above, separator) === cells || RULE.test(this.#lineAt(above))))
        top = above;
      else break;
      if (isSameTable && top === last.top) break;
    }
    if (top < row) this.#last = { row, top, separator, cells };
    return top;
  }

  #cellsIn(line: number, separator: RegExp): number {
    return this.#lineAt(line).replace(QUOTED_CELL, "").split(separator).length;
  }

  #lineAt(start: number): string {
    return this.text.slice(start, start + LONGEST_ROW).split("\n", 1)[0] ?? "";
  }

  /** It is -1 for a line that is too long to be a row. */
  #lineStart(at: number): number {
    const from = Math.max(0, at - LONGEST_ROW);
    const newline = this.text.slice(from, Math.max(0, at)).lastIndexOf("\n");
    return newline >= 0 ? from + newline + 1 : from === 0 ? 0 : -1;
  }
}
