import { type ByteBudget, limitEntries, OverLimitError, spend } from "../../byte-budget.js";
import { applyFilters } from "./filters.js";
import { type Dictionary, parseValues, type Value } from "./syntax.js";

const MOST_FILTERS = 8;

export interface Stream {
  dictionary: Dictionary;
  bytes: Buffer;
  isPicture: boolean;
}

/** A PDF's objects. They are found by reading it through, so it needs no table of them, and replaced ones are kept. */
export class PdfDocument {
  readonly values: Value[] = [];
  readonly streams = new Map<Dictionary, Stream>();
  /** All that lies outside the streams. */
  readonly outline: string[] = [];
  readonly used: number;
  hasDamagedStream = false;
  readonly #numbered = new Map<number, Value>();

  constructor(
    bytes: Buffer,
    readonly budget: ByteBudget,
  ) {
    const packed = new Map<Dictionary, Buffer>();
    this.used = this.#readObjects(bytes, packed);
    for (const [dictionary, data] of packed) {
      try {
        this.#readStream(dictionary, data);
      } catch (error) {
        if (error instanceof OverLimitError) throw error;
        this.hasDamagedStream = true;
        this.streams.set(dictionary, { dictionary, bytes: data, isPicture: false });
      }
    }
  }

  resolve(value: Value | undefined): Value | undefined {
    return typeof value === "object" && "reference" in value ? this.#numbered.get(value.reference) : value;
  }

  /** Follows keys from one dictionary to the next. */
  get(from: Value | undefined, ...keys: string[]): Value | undefined {
    return keys.reduce(
      (value, key) => (value instanceof Map ? this.resolve(value.get(key)) : undefined),
      this.resolve(from),
    );
  }

  /** Many keys take one value or a list of them. */
  list(from: Value | undefined, ...keys: string[]): (Value | undefined)[] {
    return [this.get(from, ...keys) ?? []].flat().map((value) => this.resolve(value));
  }

  streamOf(value: Value | undefined): Stream | undefined {
    return value instanceof Map ? this.streams.get(value) : undefined;
  }

  /** Returns where the document ends. */
  #readObjects(bytes: Buffer, packed: Map<Dictionary, Buffer>): number {
    const text = bytes.toString("latin1");
    const landmark = /\b(\d{1,10})\s+\d{1,5}\s+obj\b|>>\s*stream[ \t]*(?:\r\n|\r|\n)?|%PDF-\d\.\d|$/g;
    let number: number | undefined;
    for (let start = "%PDF-".length; ; ) {
      landmark.lastIndex = start;
      const { 0: mark, 1: next, index } = landmark.exec(text) as RegExpExecArray;
      let body = text.slice(start, mark.startsWith(">>") ? index + 2 : index);
      const isLast = mark === "" || (mark.startsWith("%") && body.includes("%%EOF"));
      if (isLast && body.includes("%%EOF")) body = body.slice(0, body.lastIndexOf("%%EOF") + "%%EOF".length);
      const dictionary = this.#add(number, body).findLast((value) => value instanceof Map) ?? new Map();
      if (isLast) return start + body.length;
      number = next === undefined ? undefined : Number(next);
      start = index + mark.length;
      if (!mark.startsWith(">>")) continue;
      const end = endOfStream(text, start, dictionary.get("/Length"));
      limitEntries(packed.set(dictionary, bytes.subarray(start, end)).size);
      start = end;
    }
  }

  #add(number: number | undefined, body: string): Value[] {
    const values = parseValues(body);
    this.outline.push(body);
    for (const value of values) if (typeof value === "object") this.values.push(value);
    if (number !== undefined && values[0] !== undefined) this.#numbered.set(number, values[0]);
    return values;
  }

  #readStream(dictionary: Dictionary, data: Buffer): void {
    const settings = this.list(dictionary, "/DecodeParms");
    const filters = this.list(dictionary, "/Filter").map((name, index) => ({
      name: String(name),
      setting: (key: string) => [this.get(settings[index], key)].find((value) => typeof value === "number"),
    }));
    if (filters.length > MOST_FILTERS) throw new OverLimitError(`a PDF's filters nest over ${MOST_FILTERS} deep`);
    const isPicture = dictionary.has("/Width") && dictionary.has("/Height");
    const bytes = data.length > 2 ? applyFilters(data, filters, isPicture, this.budget) : data;
    if (this.get(dictionary, "/Type") === "/ObjStm") this.#readObjectStream(dictionary, bytes.toString("latin1"));
    else this.streams.set(dictionary, { dictionary, bytes, isPicture });
  }

  /** It starts with each object's number and offset. */
  #readObjectStream(dictionary: Dictionary, text: string): void {
    const first = Number(this.get(dictionary, "/First")) || 0;
    const index = (text.slice(0, first).match(/\d+/g) ?? []).map(Number);
    this.outline.push(text.slice(0, first + (index[1] ?? 0)));
    if (index.length < 2) this.#add(undefined, text);
    for (let at = 0; at + 1 < index.length; at += 2) {
      const body = text.slice(first + (index[at + 1] as number), first + (index[at + 3] ?? text.length));
      // Offsets that go back and forth would have the same text read again and again.
      if (at > 0 && (index[at + 1] as number) < (index[at - 1] as number)) spend(this.budget, text.length);
      this.#add(index[at], body);
    }
  }
}

/** A stream may hold the word that ends it, so its stated length is believed where that word follows. */
function endOfStream(text: string, start: number, length: Value | undefined): number {
  const stated = start + (typeof length === "number" && length > 0 ? Math.floor(length) : 0);
  if (/^\s*endstream/.test(text.slice(stated, stated + 16))) return stated;
  const end = text.indexOf("endstream", start);
  return end < 0 ? text.length : end;
}
