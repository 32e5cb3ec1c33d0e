import { tryParseJson } from "../core/json.js";
import { MiB } from "../core/limits.js";

const LONGEST_RECORD = 128 * MiB;
const [NEWLINE, QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN, CLOSE] = Buffer.from('\n"\\[]{}');

export interface RecordListener {
  /** `text` is the record's JSON, which starts on `line`. */
  record(value: unknown, line: number, text: string): void;
  fault(why: string, line: number): void;
}

/** Cuts a log into JSON records. It never quotes the log, and it goes on after a fault. */
export interface Splitter {
  push(chunk: Buffer): void;
  end(): void;
}

/** Chooses by a log's first bytes. Undefined if they are not JSON's. */
export function splitterFor(head: Buffer, listener: RecordListener): Splitter | undefined {
  const text = head.toString("latin1").trimStart();
  // An object spans lines if its first line is left open and the next is no record of its own.
  if (/^\[\s*[[{\]]|^\{(.*[,[{])?[ \t]*\r?\n(?!\{"(?!role))/.test(text)) return new ValueSplitter(listener);
  // The first line may be the end of one that was cut, as after `tail -c`.
  return text === "" || /^\{|\n\{"/.test(text) ? new LineSplitter(listener) : undefined;
}

/** The pieces of one record. */
class Pending {
  #pieces: Buffer[] = [];
  #size = 0;

  constructor(private readonly listener: RecordListener) {}

  add(piece: Buffer): void {
    this.#size += piece.length;
    if (this.#size <= LONGEST_RECORD) this.#pieces.push(piece);
    else this.#pieces = [];
  }

  /** `last` is the record's last piece, and `isAtEnd` says that the file ends there. */
  finish(last: Buffer, line: number, isAtEnd = false): void {
    const isTooLong = this.#size > LONGEST_RECORD;
    const text = (this.#size === 0 ? last : Buffer.concat([...this.#pieces, last])).toString();
    if (this.#size > 0) [this.#pieces, this.#size] = [[], 0];

    // Files that were joined may have a byte order mark each.
    const json = text.trim();
    if (isTooLong) this.listener.fault(`a record is over ${LONGEST_RECORD / MiB} MiB`, line);
    if (isTooLong || json === "") return;
    const whole = tryParseJson(json);
    if (whole === undefined)
      this.listener.fault(isAtEnd ? "it is cut off, or still being written" : "a record is not JSON", line);
    const value = whole ?? tryParseJson(closedEarly(json));
    if (value !== undefined) this.listener.record(value, line, json);
  }
}

/** JSON that was cut off, up to its last whole object. */
function closedEarly(json: string): string {
  type Open = { closer: string; outer: Open } | undefined;
  let open: Open;
  let openAtEnd: Open;
  let end = 0;
  for (let at = 0, isInString = false; at < json.length; at++) {
    const code = json.charCodeAt(at);
    if (code === QUOTE) isInString = !isInString;
    else if (isInString) at += Number(code === BACKSLASH);
    else if (code === OPEN || code === OPEN_LIST) open = { closer: code === OPEN ? "}" : "]", outer: open };
    else if (code === CLOSE || code === CLOSE_LIST) {
      open = open?.outer;
      [openAtEnd, end] = [open, at + 1];
    }
  }
  let closed = json.slice(0, end);
  for (; openAtEnd; openAtEnd = openAtEnd.outer) closed += openAtEnd.closer;
  return closed;
}

class LineSplitter implements Splitter {
  readonly #pending: Pending;
  #line = 1;

  constructor(listener: RecordListener) {
    this.#pending = new Pending(listener);
  }

  push(chunk: Buffer): void {
    let start = 0;
    for (let end = chunk.indexOf(10); end >= 0; end = chunk.indexOf(10, start)) {
      this.#pending.finish(chunk.subarray(start, end), this.#line++);
      start = end + 1;
    }
    if (start < chunk.length) this.#pending.add(chunk.subarray(start));
  }

  end(): void {
    this.#pending.finish(Buffer.alloc(0), this.#line, true);
  }
}

/** For objects that span lines, and for lists, whose items it gives one by one. The start of a list is given as `[]`. */
class ValueSplitter implements Splitter {
  readonly #pending: Pending;
  #line = 1;
  #firstLine = 1;
  #lists = 0;
  #depth = 0;
  #isInString = false;
  #isEscaped = false;

  constructor(private readonly listener: RecordListener) {
    this.#pending = new Pending(listener);
  }

  push(chunk: Buffer): void {
    let start = 0;
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at];
      if (byte === NEWLINE) this.#breakLine();
      else if (this.#isEscaped) this.#isEscaped = false;
      else if (byte === QUOTE) this.#isInString = !this.#isInString;
      else if (this.#isInString) this.#isEscaped = byte === BACKSLASH;
      else if (byte === OPEN) {
        if (this.#depth++ === 0) [start, this.#firstLine] = [at, this.#line];
      } else if (this.#depth > 0) {
        if (byte === CLOSE && --this.#depth === 0) this.#pending.finish(chunk.subarray(start, at + 1), this.#firstLine);
      } else if (byte === OPEN_LIST) {
        this.#lists++;
        this.listener.record([], this.#line, "");
      } else if (byte === CLOSE_LIST) this.#lists--;
    }
    if (this.#depth > 0) this.#pending.add(chunk.subarray(start));
  }

  /** No string of JSON spans lines, so a line was cut there. The next starts afresh. */
  #breakLine(): void {
    if (this.#isInString) this.listener.fault("a record is not JSON", this.#line);
    this.#isInString = this.#isEscaped = false;
    this.#line++;
  }

  end(): void {
    if (this.#depth > 0) this.#pending.finish(Buffer.alloc(0), this.#firstLine, true);
    else if (this.#lists !== 0) this.listener.fault("it is cut off, or still being written", this.#line);
  }
}
