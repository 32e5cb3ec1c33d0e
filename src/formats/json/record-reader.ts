import { Assembler } from "stream-json/core/assembler.js";
import { jsonParser, type Token } from "stream-json/core/parser.js";
import { UserError } from "../../core/errors.js";
import { isObject, type JsonObject, tryParseJson } from "../../core/json.js";
import { LIMITS, MiB, mebibytes } from "../../core/limits.js";
import type { JsonRecord } from "../format.js";
import { findObjectEnd } from "./object-end.js";
import { TextCursor } from "./text-cursor.js";

/** A record holds a tool's arguments some levels down, and those alone may nest as deep as the limit. */
const MAX_DEPTH = LIMITS.jsonDepth + 16;
const TOO_DEEP = `nested over ${LIMITS.jsonDepth} levels deep. Remove that record`;
const NOT_TRACES = "this is not a file of traces. Expected JSON or JSON Lines, as MCPHunt or `leakhunt export` writes";
const BAD_ENVELOPE = "the text between its traces is not valid JSON. Check its commas and brackets";
const EXTRA_COMMA = "there is a comma too many before this. Remove it";
const MISSING_COMMA = "a comma is missing before this trace. Add it";

/**
 * Reads the records of JSON Lines, of a bare array, or of `{"traces": [...]}`, holding one at a time.
 * stream-json parses the envelope, which is all that surrounds the records. JSON.parse reads each record, for speed.
 */
export class RecordReader {
  /** The envelope's fields besides `traces`. Those that follow the list are added at the end of the file. */
  header: JsonObject = {};
  readonly #text: TextCursor;
  readonly #tokenize = jsonParser({ streamValues: false, maxDepth: MAX_DEPTH });
  readonly #envelope = new Assembler();
  #hasList = false;
  #count = 0;

  constructor(
    private readonly file: string,
    private readonly chunks: AsyncIterator<string>,
    private readonly onWarning: (warning: string) => void,
  ) {
    this.#text = new TextCursor(chunks);
  }

  async *records(): AsyncGenerator<JsonRecord> {
    try {
      const first = await this.#text.skipSpace();
      if (!first) throw new UserError(`${this.file}: the file is empty. Name a file of traces.`);
      if (first === "[" || (first === "{" && (await this.#text.sees(/"traces"\s*:\s*\[/, MiB))))
        yield* this.#readEnvelope();
      yield* this.#readLines();
    } finally {
      await this.chunks.return?.();
    }
  }

  async *#readLines(): AsyncGenerator<JsonRecord> {
    const text = this.#text;
    while (await text.skipSpace()) {
      if (this.#hasList || text.ahead[0] !== "{") throw this.#error(NOT_TRACES);
      const record = await this.#takeRecord();
      if (typeof record === "object") yield record;
      else if (this.#count === 0) throw record === "open" ? this.#cutShort() : this.#notJson();
      else if (await text.sees(/[\r\n][^\S\r\n]*\S/, LIMITS.importedTraceBytes)) {
        if (record === "invalid") throw this.#notJson();
        throw new UserError(`${this.#where()}: this record never ends. Mend or remove its line.`);
      }
      // A writer that was killed leaves half a last line. The lines before it are still good.
      else return this.onWarning(`${this.file}:${text.line}: the last line is broken, and was left out.`);
    }
  }

  async *#readEnvelope(): AsyncGenerator<JsonRecord> {
    const text = this.#text;
    const where = this.#where();
    let length = 0;
    do {
      if (text.ahead === "" && !(await text.readMore())) throw this.#cutShort();
      // Stopping after each bracket shows where the list opens, and after each line where an error is.
      const piece = text.ahead.slice(0, text.ahead.search(/[[\]}\n]|$/) + 1);
      for (const token of this.#tokensOf(piece, BAD_ENVELOPE)) this.#envelope.consume(token);
      length += text.take(piece.length).length;
      if (length > LIMITS.importedTraceBytes) throw this.#tooLarge();
      const { current, depth, path } = this.#envelope;
      if (Array.isArray(current) && (depth === 1 || (depth === 2 && path[0] === "traces"))) yield* this.#readList();
    } while (!this.#envelope.done);
    const value = this.#envelope.current;
    if (this.#hasList) this.header = headerOf(value);
    // The "traces" that was seen lay deeper or later, so this was the first record of JSON Lines.
    else if (isObject(value)) yield this.#counted(value, where);
  }

  /** Reads from after the list's opening bracket through its closing one. */
  async *#readList(): AsyncGenerator<JsonRecord> {
    this.#hasList = true;
    this.header = headerOf(this.#envelope.stack[0]);
    for (let next: string | undefined; next !== "]"; ) {
      next = await this.#text.skipSpace();
      if (next === undefined) throw this.#cutShort();
      if (next === "{") {
        // The parser is shown an empty object in place of the record, so that it can check the commas.
        this.#tokensOf("{}", MISSING_COMMA);
        const record = await this.#takeRecord();
        if (typeof record !== "object") throw record === "open" ? this.#cutShort() : this.#notJson();
        yield record;
      } else if (",]}".includes(next)) {
        for (const token of this.#tokensOf(next, next === "}" ? BAD_ENVELOPE : EXTRA_COMMA))
          this.#envelope.consume(token);
        this.#text.take(1);
      } else throw this.#error(`item ${this.#count + 1} of its list is not a trace. Remove it`);
    }
  }

  /** Takes the object at the cursor. If that never closes or is not valid JSON, the cursor stays where it is. */
  async #takeRecord(): Promise<JsonRecord | "open" | "invalid"> {
    const text = this.#text;
    let end = findObjectEnd(text.ahead, MAX_DEPTH);
    while (end.kind === "open") {
      if (Buffer.byteLength(text.ahead) > LIMITS.importedTraceBytes) throw this.#tooLarge();
      if (!(await text.readMore())) return "open";
      end = findObjectEnd(text.ahead, MAX_DEPTH);
    }
    if (end.kind === "too_deep") {
      text.take(end.length);
      throw this.#error(TOO_DEEP);
    }
    const value = tryParseJson(text.ahead.slice(0, end.length));
    if (!isObject(value)) return "invalid";
    const record = this.#counted(value, this.#where());
    text.take(end.length);
    return record;
  }

  #counted(value: JsonObject, where: string): JsonRecord {
    this.#count++;
    return { value, where, header: this.header };
  }

  /** Gives the parser its next piece of text. `problem` is what to tell the user if the parser rejects it. */
  #tokensOf(piece: string, problem: string): Token[] {
    try {
      const tokens = this.#tokenize(piece);
      return typeof tokens === "symbol" ? [] : tokens.values;
    } catch (error) {
      throw this.#error(error instanceof RangeError ? TOO_DEEP : problem);
    }
  }

  #where(): string {
    return `${this.file}:${this.#text.line} (trace ${this.#count + 1}, at byte ${this.#text.byte})`;
  }

  #error(problem: string): UserError {
    return new UserError(`${this.file}:${this.#text.line} (at byte ${this.#text.byte}): ${problem}.`);
  }

  #cutShort(): UserError {
    this.#text.take(this.#text.ahead.length);
    return this.#error(`the file is cut short, after ${this.#count} whole traces. Copy or download it again`);
  }

  #notJson(): UserError {
    return new UserError(`${this.#where()}: this record is not valid JSON. Mend or remove it.`);
  }

  #tooLarge(): UserError {
    const limit = mebibytes(LIMITS.importedTraceBytes);
    return new UserError(`${this.#where()}: one record is over the limit of ${limit}. Remove it.`);
  }
}

function headerOf(envelope: unknown): JsonObject {
  const { traces: _traces, ...header } = isObject(envelope) ? envelope : {};
  return header;
}
