import { isUtf8 } from "node:buffer";
import { LIMITS } from "../core/limits.js";
import { embeddedIn, openerFor } from "./archives.js";
import { type ByteBudget, limitEntries, OverLimitError, spend } from "./byte-budget.js";
import { textIn } from "./encodings/text-in.js";
import { type Binary, binaryAtStart } from "./formats/binaries.js";
import { openUnmarked } from "./formats/deflate.js";
import type { Opened, Opener } from "./formats/format.js";
import { openMultipart } from "./formats/multipart.js";
import { looksRandom } from "./randomness.js";

/** A piece of text found in some bytes, or (`unreadable`) why a piece could not be read. */
export interface Part {
  /** The containers around it, outermost first. */
  within: string[];
  text: string;
  unreadable?: boolean;
  /** It is unreadable for its form (encrypted, damaged, unknown or random), and not because of a limit. */
  isOpaque?: true;
}

const CLOSED_FORMATS: Record<string, string> = {
  "7z\xbc\xaf": "7z",
  "Rar!\x1a": "rar",
  "LZIP\x01": "lzip",
  Salted__: "encrypted",
  "-----BEGIN PGP MESSAGE": "encrypted",
  "-----BEGIN AGE ENCRYPTED": "encrypted",
  "age-encryption.org/v1\n": "encrypted",
};
/** Unix's `compress`. Two bytes say too little to be looked for anywhere but at the start. */
const COMPRESS = "\x1f\x9d";
const RANDOM = "binary content looks compressed or encrypted";
/** A database's numbers and pointers look somewhat random, so its threshold is higher. */
const RANDOM_IN_A_STORE = 0.95;
/** What a failed stream costs the budget. zlib does not say how much it had expanded before it failed. */
const FAILED_ATTEMPT_BYTES = 16_384;

/** The text in some bytes, looking inside archives, compressed streams and documents, and between and after them. */
export function unpack(bytes: Buffer, budget: ByteBudget, within: string[] = []): Part[] {
  const parts: Part[] = [];
  new Reader(parts, budget, within).read(bytes);
  return parts;
}

/** Adds the parts of one file to a list. */
class Reader {
  constructor(
    readonly parts: Part[],
    readonly budget: ByteBudget,
    readonly within: string[],
    /** It is a slice of a form upload, so it is not cut again. */
    readonly isSlice = false,
  ) {}

  read(bytes: Buffer): void {
    let rest = bytes;
    try {
      for (let pieces = 0; pieces === 0 || rest.length > 0; pieces++) {
        if (pieces > LIMITS.archivesInARow) throw new OverLimitError(`it holds over ${LIMITS.archivesInARow} archives`);
        rest = rest.subarray(this.#readFirst(rest));
      }
    } catch (error) {
      this.#addText(rest);
      if (error instanceof OverLimitError)
        this.parts.push({ within: this.within, text: error.message, unreadable: true });
      else this.#addOpaque("it is a damaged or encrypted archive");
    }
  }

  /** Reads whatever the bytes start with, and returns how many that took. */
  #readFirst(bytes: Buffer): number {
    const isText = isUtf8(bytes);
    const open = openerFor(bytes);
    // Text that starts with "x^" or "HK" is no zlib stream, but a tar, a zip or a PDF can be valid UTF-8.
    if (open && (!isText || bytes.includes(0) || bytes[0] === 0x25)) return this.#open(open, bytes);
    if (isText && !bytes.includes("%PDF-") && !bytes.includes("ustar\0") && !bytes.includes("ustar  \0"))
      return this.#addLeaf(bytes);
    const binary = binaryAtStart(bytes);
    if (binary) return this.#readBinary(bytes.subarray(0, binary.length), binary);
    const opened = (this.isSlice ? undefined : openMultipart(bytes)) ?? openUnmarked(bytes, this.budget);
    if (opened) return this.#addMembers(opened);
    return this.#addLeaf(bytes.subarray(0, embeddedIn(bytes)(1)?.at));
  }

  #open(open: Opener, bytes: Buffer): number {
    return this.#addMembers(open(bytes, this.budget));
  }

  #addMembers({ members, used, closed = [] }: Opened): number {
    for (const { label, bytes, isFinal } of members) {
      const isSlice = label === "";
      if (!isSlice && this.within.length >= LIMITS.archiveDepth)
        throw new OverLimitError(`archives nest over ${LIMITS.archiveDepth} deep`);
      const within = isSlice ? this.within : [...this.within, label];
      const inner = new Reader(this.parts, this.budget, within, isSlice);
      // A git tree is a table of hashes, which would look like encrypted data.
      if (isFinal || label === "git tree") inner.#addText(bytes);
      else inner.read(bytes);
    }
    for (const why of closed) this.#addOpaque(why);
    return used;
  }

  /** A picture, program or database has its text searched, and so has every archive inside it that opens. */
  #readBinary(bytes: Buffer, { kind }: Binary): number {
    const next = embeddedIn(bytes);
    const between: Buffer[] = [];
    let start = 0;
    for (let found = next(1); found; found = next(Math.max(start, found.at + 1))) {
      try {
        const used = this.#open(found.open, bytes.subarray(found.at));
        limitEntries(between.push(bytes.subarray(start, found.at)));
        start = found.at + used;
      } catch (error) {
        if (error instanceof OverLimitError) throw error;
        spend(this.budget, FAILED_ATTEMPT_BYTES);
      }
    }
    // Machine code and samples would fill the trace, and hold no text.
    if (kind === "store") this.#addText(bytes);
    else this.parts.push({ within: this.within, text: textIn(bytes) });
    const own = Buffer.concat([...between, bytes.subarray(start)]);
    if (kind !== "program" && own.includes("Salted__")) this.#addOpaque("encrypted content cannot be opened");
    else if (kind === "store" && looksRandom(own, RANDOM_IN_A_STORE)) this.#addOpaque(RANDOM);
    return bytes.length;
  }

  #addLeaf(bytes: Buffer): number {
    const isText = isUtf8(bytes);
    const text = this.#addText(bytes);
    const closed = text.startsWith(COMPRESS)
      ? "compress"
      : Object.entries(CLOSED_FORMATS).find(([magic]) => (isText ? text.startsWith(magic) : text.includes(magic)))?.[1];
    if (closed) this.#addOpaque(`${closed} content cannot be opened`);
    else if (!isText && this.within.at(-1) !== "git delta" && looksRandom(bytes)) this.#addOpaque(RANDOM);
    return bytes.length;
  }

  #addText(bytes: Buffer): string {
    const text = bytes.toString(isUtf8(bytes) ? "utf8" : "latin1");
    this.parts.push({ within: this.within, text });
    return text;
  }

  #addOpaque(why: string): void {
    this.parts.push({ within: this.within, text: why, unreadable: true, isOpaque: true });
  }
}
