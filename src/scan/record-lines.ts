/** Finds lines in a record that spans several, as indented JSON does. Each search goes on from the last. */
export class RecordLines {
  #text = "";
  #firstLine = 1;
  #at = 0;
  #line = 1;
  #hasLines: boolean | undefined;

  start(text: string, line: number): void {
    this.#text = text;
    this.#firstLine = this.#line = line;
    this.#at = 0;
    this.#hasLines = undefined;
  }

  /** The line that holds a text, or else the line of the last search. */
  lineOf(sought: string): number {
    const text = this.#text;
    this.#hasLines ??= text.includes("\n");
    // JSON escapes the rest.
    const start = /^[^"\\\s]*/.exec(sought)?.[0];
    if (!this.#hasLines || !start) return this.#line;
    const ahead = text.indexOf(start, this.#at);
    const at = ahead < 0 ? text.indexOf(start) : ahead;
    if (at < 0) return this.#line;
    if (ahead < 0) [this.#at, this.#line] = [0, this.#firstLine];
    for (let end = text.indexOf("\n", this.#at); end >= 0 && end < at; end = text.indexOf("\n", this.#at)) {
      this.#at = end + 1;
      this.#line++;
    }
    return this.#line;
  }
}
