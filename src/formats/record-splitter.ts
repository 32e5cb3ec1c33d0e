import { UserError } from "../core/errors.js";
import { isObject, type JsonObject, tryParseJson } from "../core/json.js";
import { LIMITS, mebibytes } from "../core/limits.js";

export interface JsonRecord {
  value: JsonObject;
  /** Its file and position, for errors. */
  where: string;
  /** The fields around the list that it is in. */
  header: JsonObject;
}

const [COMMA, QUOTE, BACKSLASH, NEWLINE, OPEN_BRACE, CLOSE_BRACE, OPEN_BRACKET, CLOSE_BRACKET] =
  Buffer.from(',"\\\n{}[]');
const DEEPEST = LIMITS.jsonDepth + 16;
const LONGEST_HEADER = 2 ** 20;
/** Stands for each record in the text around them, which is then checked as JSON itself. */
const STAND_IN = Buffer.from("{}");

/**
 * Cuts a stream into records: those of `{"traces": [...]}`, of a bare array, or of JSON Lines. It only finds their
 * ends, leaping over strings, and leaves each to JSON.parse, so it holds one record at a time at the speed of a bare parse.
 */
export class RecordSplitter {
  /** Every field of the envelope, once the stream has ended. */
  header: JsonObject = {};
  #depth = 0;
  #inString = false;
  #escaped = false;
  /** The depth at which records open, once a list of them has been found. */
  #listDepth?: number;
  #isInList = false;
  #inRecord = false;
  #record: Buffer[] = [];
  #recordBytes = 0;
  #frame: Buffer[] = [];
  #frameBytes = 0;
  #offset = 0;
  #line = 1;
  #start = { line: 1, byte: 0 };
  #count = 0;
  #lastInList = 0;
  /** A record of JSON Lines that did not parse. It is forgiven only if nothing follows it. */
  #broken?: string;

  constructor(private readonly file: string) {}

  *push(chunk: Buffer): Generator<JsonRecord> {
    let from = this.#offset === 0 && chunk[0] === 0xef && chunk[1] === 0xbb ? 3 : 0;
    const keep = (to: number) => {
      this.#keep(chunk.subarray(from, to));
      from = to;
    };
    for (let at = from; at < chunk.length; at++) {
      if (this.#inString) {
        at = this.#endOfString(chunk, at);
        continue;
      }
      const byte = chunk[at] ?? 0;
      if (byte <= 0x20) {
        if (byte === NEWLINE) this.#line++;
        continue;
      }
      if (this.#broken) throw new UserError(this.#broken);
      if (this.#depth === 0) this.#checkTopLevel(byte, at);
      if (this.#isInList && this.#depth === this.#listDepth) this.#checkCommas(byte, at);
      if (byte === QUOTE) this.#inString = true;
      else if (byte === OPEN_BRACE || byte === OPEN_BRACKET) {
        if (
          byte === OPEN_BRACE &&
          !this.#inRecord &&
          (this.#depth === 0 || (this.#isInList && this.#depth === this.#listDepth))
        ) {
          keep(at);
          this.#inRecord = true;
          this.#start = { line: this.#line, byte: this.#offset + at };
        } else if (byte === OPEN_BRACKET && this.#listDepth === undefined && this.#depth <= 1 && this.#count === 0) {
          keep(at);
          this.#enterListIfItIsOne();
        }
        if (++this.#depth > DEEPEST)
          throw this.#error(at, `nested over ${LIMITS.jsonDepth} levels deep. Remove that record`);
      } else if (byte === CLOSE_BRACE || byte === CLOSE_BRACKET) {
        this.#depth--;
        if (this.#inRecord && this.#depth === (this.#listDepth ?? 0)) {
          keep(at + 1);
          yield* this.#finishRecord();
        } else if (this.#depth < (this.#listDepth ?? 0)) this.#isInList = false;
      }
    }
    keep(chunk.length);
    this.#offset += chunk.length;
  }

  /** Returns a warning if a broken last line was left out. */
  end(): string | undefined {
    if (this.#listDepth === undefined) {
      const isLastLine = !/\n\s*\S/.test(Buffer.concat(this.#record).toString("latin1"));
      if (this.#count > 0 && (this.#broken || (this.#inRecord && isLastLine))) {
        return `${this.file}:${this.#start.line}: the last line is broken, and was left out.`;
      }
      if (this.#broken) throw new UserError(this.#broken);
      if (this.#inRecord && this.#count > 0)
        throw new UserError(`${this.#where(this.#count + 1)}: this record never ends. Mend or remove its line.`);
      if (!this.#inRecord && this.#count === 0)
        throw new UserError(`${this.file}: the file is empty. Name a file of traces.`);
    }
    if (this.#depth > 0) {
      throw this.#error(0, `the file is cut short, after ${this.#count} whole traces. Copy or download it again`);
    }
    if (this.#listDepth === undefined) return undefined;
    const frame = tryParseJson(Buffer.concat(this.#frame).toString());
    const { traces: list = frame, ...header } = isObject(frame) ? frame : {};
    if (!Array.isArray(list))
      throw new UserError(
        `${this.file}: the text between its traces is not valid JSON. Check its commas and brackets.`,
      );
    const stray = list.findIndex((item) => !isObject(item));
    if (stray >= 0) throw new UserError(`${this.file}: item ${stray + 1} of its list is not a trace. Remove it.`);
    this.header = header;
    return undefined;
  }

  /** The index of the closing quote, or the chunk's length. */
  #endOfString(chunk: Buffer, start: number): number {
    const from = this.#escaped ? start + 1 : start;
    const isEscaped = (index: number) => {
      let before = index;
      while (before > from && chunk[before - 1] === BACKSLASH) before--;
      return (index - before) % 2 === 1;
    };
    let quote = chunk.indexOf(QUOTE ?? 0, from);
    while (quote >= 0 && isEscaped(quote)) quote = chunk.indexOf(QUOTE ?? 0, quote + 1);
    this.#inString = quote < 0;
    this.#escaped = quote < 0 && isEscaped(chunk.length);
    return quote < 0 ? chunk.length : quote;
  }

  #checkCommas(byte: number, at: number): void {
    const isMissing = byte === OPEN_BRACE && this.#lastInList === OPEN_BRACE;
    const isStray = this.#lastInList === COMMA && (byte === COMMA || byte === CLOSE_BRACKET);
    if (isMissing || isStray)
      throw this.#error(
        at,
        isMissing ? "a comma is missing before this trace. Add it" : "there is a comma too many before this. Remove it",
      );
    this.#lastInList = byte;
  }

  #checkTopLevel(byte: number, at: number): void {
    const mayStart =
      this.#listDepth === undefined && (byte === OPEN_BRACE || (byte === OPEN_BRACKET && this.#count === 0));
    if (!mayStart)
      throw this.#error(
        at,
        "this is not a file of traces. Expected JSON or JSON Lines, as MCPHunt or `leakhunt export` writes",
      );
  }

  #enterListIfItIsOne(): void {
    if (this.#depth === 1) {
      if (this.#recordBytes > LONGEST_HEADER) return;
      const opening = Buffer.concat(this.#record);
      if (!/"traces"\s*:\s*$/.test(opening.toString("latin1", Math.max(0, opening.length - 200)))) return;
      const envelope = tryParseJson(`${opening}[]}`);
      const { traces: _traces, ...header } = isObject(envelope) ? envelope : {};
      this.header = header;
      this.#inRecord = false;
      this.#record = [];
      this.#recordBytes = 0;
      this.#keep(opening);
    }
    this.#listDepth = this.#depth + 1;
    this.#isInList = true;
  }

  #keep(bytes: Buffer): void {
    if (this.#inRecord) {
      this.#record.push(bytes);
      this.#recordBytes += bytes.length;
    } else if (this.#listDepth !== undefined || this.#count === 0) {
      // A copy, so that the chunk around it can be freed.
      this.#frame.push(Buffer.from(bytes));
      this.#frameBytes += bytes.length;
    }
    if (Math.max(this.#recordBytes, this.#frameBytes) > LIMITS.importedTraceBytes) {
      throw new UserError(
        `${this.#where(this.#count + 1)}: one record is over the limit of ${mebibytes(LIMITS.importedTraceBytes)}. Remove it.`,
      );
    }
  }

  *#finishRecord(): Generator<JsonRecord> {
    const bytes = this.#record.length === 1 ? this.#record[0] : Buffer.concat(this.#record);
    const value = tryParseJson(bytes?.toString() ?? "");
    this.#record = [];
    this.#recordBytes = 0;
    this.#inRecord = false;
    const where = this.#where(this.#count + 1);
    if (this.#listDepth !== undefined) this.#frame.push(STAND_IN);
    if (isObject(value)) {
      this.#count++;
      yield { value, where, header: this.header };
      return;
    }
    this.#broken = `${where}: this record is not valid JSON. Mend or remove it.`;
    if (this.#listDepth !== undefined || /\n/.test(bytes?.toString("latin1") ?? "")) throw new UserError(this.#broken);
  }

  #where(number: number): string {
    return `${this.file}:${this.#start.line} (trace ${number}, at byte ${this.#start.byte})`;
  }

  #error(at: number, problem: string): UserError {
    return new UserError(`${this.file}:${this.#line} (at byte ${this.#offset + at}): ${problem}.`);
  }
}
