import { isUtf8 } from "node:buffer";
import { MOST_LEADING_BYTES, mayStartWithArchive, openerFor } from "./archives.js";
import { fromBase32 } from "./encodings/base32.js";
import { runOf } from "./encodings/runs.js";
import { openZlib } from "./formats/deflate.js";
import type { View } from "./view.js";

/** Bytes that were written out as text, and may be an archive. */
export interface Candidate {
  encoding: string;
  bytes: Buffer;
  /** Its magic number is too long to be chance, so a failure to open it is reported. */
  isCertain: boolean;
}

/** How gzip, zip, xz, lzma, bzip2, zstd, lz4, 7z, rar, PDF, PNG and OpenSSL's ciphertext begin. */
const MARKED = {
  base64:
    /(?:H4sI[A-H]|UEsDB[A-D]|\/Td6WFo|_Td6WFo|XQAA...[/_]{8}|Qlpo.TFB|KLUv[/_][A-Za-z]|BCJNG[E-H]|N3q8ryc|UmFyIRo|JVBERi0|iVBORw0KGg|U2FsdGVk)[\w+/-]+/g,
  hex: /(?:1f8b080[08]|504b0304[0-3]|fd377a585a00|5d0000.{4}f{16}|425a683.3141|28b52ffd[02468a]|04224d18[4-7]|377abcaf27|255044462d3|89504e470d|53616c7465645f5f)[\da-f]+/gi,
  base32: /(?:D6FQQ[AC]|KBFQGB[AB]|7U3XUWC2|IJNGQ[M-O].RIF|FC2S77[I-P]|EVIEIRRN|KNQWY5DF)[A-Z2-7]+/gi,
};
/** Four characters of each base64 mark, to rule out most texts quickly. */
const BASE64_MARKS = /H4sI|UEsD|d6WF|XQAA|Qlpo|KLUv|BCJN|N3q8|UmFy|JVBE|iVBO|U2Fs/;

/** zlib's two bytes also start ordinary words, so these count only if they inflate. */
const ZLIB = /(?<![\w+/])(?:e[JNAF][w-z0-9][\w+/-]{16}[\w+/\n-]*|78(?:9c|da|01|5e)[\da-f]{24}[\da-f\n]*)/g;
const SHORTEST_UNMARKED = 32;
const LONG_RUN = runOf("\\w+/-", SHORTEST_UNMARKED);
/** Runs that are not worth trying: names such as `sk_live_...` or `src/main...`, and hex of a digest's length. */
const NO_STREAM = /^(?:\/?[a-z]{2,}[_/-][a-z]{2,}|[A-Z]{2,}_[A-Z]{2,}|[\da-f]{32}$|[\da-f]{40}$|[\da-f]{64}$)/;
/** Brotli and raw deflate can be told only by trying, which is too slow for every hash in a lock file. */
const MOST_UNMARKED = 16;
const SHORTEST_ARCHIVE = 24;
const URL_VALUE = runOf("\\w.~*+%/!'()-", SHORTEST_ARCHIVE);

/** Archives in base64, hex or base32, or with their bytes escaped. */
export function archivesIn(view: View, triesUnmarked: boolean): Candidate[] {
  const { text, packed, survey } = view;
  const found: Candidate[] = [];
  if (BASE64_MARKS.test(packed)) addMarked(found, packed, "base64");
  if (survey.hex !== "") addMarked(found, survey.hex, "hex");
  if (survey.base32 !== "") addMarked(found, survey.base32, "base32");
  for (const run of text.match(ZLIB) ?? [])
    found.push(guess(run.replaceAll("\n", ""), run.startsWith("78") ? "hex" : "base64"));
  for (const candidate of escapedArchives(text)) found.push(candidate);
  for (const run of triesUnmarked ? unmarkedRuns(view) : []) {
    const candidate = guess(run, /[^\da-f]/i.test(run) ? "base64" : "hex");
    const isTried =
      run.search(MARKED[candidate.encoding as "hex" | "base64"]) === 0 || openerFor(candidate.bytes) === openZlib;
    if (!isTried && !isUtf8(candidate.bytes)) found.push(candidate);
  }
  return found;
}

/** Decoded bytes that start as an archive does. */
export function archiveAtStart(decoded: Buffer, encoding: string): Candidate | undefined {
  if (decoded.length < SHORTEST_ARCHIVE || !mayStartWithArchive(decoded)) return undefined;
  for (let at = 0; at <= MOST_LEADING_BYTES; at++) {
    const bytes = decoded.subarray(at);
    const open = openerFor(bytes);
    if (open) return { encoding, bytes, isCertain: open !== openZlib };
  }
  return undefined;
}

function addMarked(found: Candidate[], digits: string, encoding: keyof typeof MARKED): void {
  for (const run of digits.match(MARKED[encoding]) ?? [])
    found.push({ encoding, bytes: decode(run, encoding), isCertain: true });
}

function decode(run: string, encoding: string): Buffer {
  return encoding === "base32" ? fromBase32(Buffer.from(run)) : Buffer.from(run, encoding as BufferEncoding);
}

function guess(run: string, encoding: string): Candidate {
  return { encoding, bytes: decode(run, encoding), isCertain: false };
}

/** The longest runs of base64 or hex. */
function unmarkedRuns({ longWords }: View): string[] {
  const runs =
    longWords
      .filter(({ length }) => length >= SHORTEST_UNMARKED)
      .join(" ")
      .match(LONG_RUN) ?? [];
  return runs
    .filter((run) => /\d/.test(run) && !NO_STREAM.test(run))
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_UNMARKED);
}

/** Python's `b'\x1f\x8b'`, and a form's `%1F%8B`. */
function escapedArchives(text: string): Candidate[] {
  const byte = (digits: string) => String.fromCharCode(Number.parseInt(digits, 16));
  const runs: [encoding: string, bytes: string][] = [];
  if (text.includes("\\x") && /\\x[89a-f]/i.test(text)) {
    const controls: Record<string, string> = { n: "\n", r: "\r", t: "\t" };
    for (const [, , literal = ""] of text.matchAll(/(?<!\\)(['"])(.*?)(?<![^\\]\\)\1/g)) {
      const undo = (_whole: string, digits?: string, other = "") =>
        digits ? byte(digits) : (controls[other] ?? other);
      runs.push(["escapes", literal.replace(/\\(?:x([\da-f]{2})|(.))/gi, undo)]);
    }
  }
  if (text.includes("%") && /%[89a-f][\da-f]/i.test(text)) {
    for (const run of text.match(URL_VALUE) ?? [])
      runs.push(["percent", run.replace(/\+|%([\da-f]{2})/gi, (_whole, digits?: string) => byte(digits ?? "20"))]);
  }
  return runs.flatMap(([encoding, bytes]) => archiveAtStart(Buffer.from(bytes, "latin1"), encoding) ?? []);
}
