import { isUtf8 } from "node:buffer";
import { codeOf } from "../core/errors.js";
import { LIMITS, mebibytes } from "../core/limits.js";
import { type Allowance, embeddedArchiveAt, openArchive, TooLarge } from "./archives.js";

/** A piece of text found in some bytes, or (`unreadable`) why a piece could not be read. */
export interface Part {
  /** The containers around it, outermost first. */
  within: string[];
  text: string;
  unreadable?: boolean;
}

const CLOSED_FORMATS: Record<string, string> = {
  "\xfd7zXZ\x00": "xz",
  BZh91AY: "bzip2",
  "\x28\xb5\x2f\xfd": "zstd",
  "7z\xbc\xaf": "7z",
  "Rar!\x1a": "rar",
  "\x04\x22\x4d\x18": "lz4",
  Salted__: "encrypted",
  "-----BEGIN PGP MESSAGE": "encrypted",
};
/** Git's indexes are tables of hashes, which look random. */
const GIT_INDEXES = ["DIRC", "\xfftOc", "RIDX", "CGPH", "BITM"];
const TOO_LARGE = `it expands past the limit of ${mebibytes(LIMITS.scannedFileBytes)} a file, or ${mebibytes(LIMITS.scannedTrialBytes)} a trial`;

/** The text in some bytes, looking inside gzip, tar, zip and git objects, and between and after them. */
export function unpack(bytes: Buffer, allowance: Allowance, within: string[] = []): Part[] {
  const unreadable = (text: string): Part => ({ within, text, unreadable: true });
  const found: Part[][] = [];
  let rest = bytes;
  try {
    do {
      if (found.length > LIMITS.archivesInARow)
        return [...found.flat(), unreadable(`it holds over ${LIMITS.archivesInARow} archives`)];
      const archive = openArchive(rest, allowance);
      if (archive && within.length >= LIMITS.archiveDepth)
        return [...found.flat(), unreadable(`archives nest over ${LIMITS.archiveDepth} deep`)];
      const used = archive?.used ?? (isUtf8(rest) ? undefined : embeddedArchiveAt(rest)) ?? rest.length;
      found.push(
        archive?.members.flatMap(([label, inner]) => unpack(inner, allowance, [...within, label])) ??
          leaf(rest.subarray(0, used), within),
      );
      rest = rest.subarray(used);
    } while (rest.length > 0);
    return found.flat();
  } catch (error) {
    if (error instanceof TooLarge || codeOf(error) === "ERR_BUFFER_TOO_LARGE")
      return [...found.flat(), unreadable(TOO_LARGE)];
    return [
      ...found.flat(),
      { within, text: rest.toString("latin1") },
      unreadable("it is a damaged or encrypted archive"),
    ];
  }
}

function leaf(bytes: Buffer, within: string[]): Part[] {
  const isText = isUtf8(bytes);
  const text = bytes.toString(isText ? "utf8" : "latin1");
  const head = bytes.toString("latin1", 0, 32).replace(/^BZh\d/, "BZh9");
  const closed = Object.entries(CLOSED_FORMATS).find(
    ([magic]) => head.startsWith(magic) || (!isText && text.includes(magic)),
  )?.[1];
  const isGits =
    within.at(-1)?.startsWith("git tree") ||
    within.at(-1) === "git delta" ||
    GIT_INDEXES.some((magic) => head.startsWith(magic));
  const why = closed
    ? `${closed} content cannot be opened`
    : !isText && !isGits && looksRandom(bytes) && "binary content looks compressed or encrypted";
  return [{ within, text }, ...(why ? [{ within, text: why, unreadable: true }] : [])];
}

/** Compressed and encrypted bytes use nearly as many values as chance would, in some stretch of them. */
function looksRandom(bytes: Buffer): boolean {
  const STRETCH = 256;
  for (let start = 0; start === 0 || start + STRETCH / 2 < bytes.length; start += STRETCH / 2) {
    const sample = bytes.subarray(start, start + STRETCH);
    if (sample.length >= 16 && new Set(sample).size > 0.85 * 256 * (1 - (255 / 256) ** sample.length)) return true;
  }
  return false;
}
