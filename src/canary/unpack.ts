import { isUtf8 } from "node:buffer";
import { constants, gunzipSync, inflateRawSync, inflateSync } from "node:zlib";
import { unzipSync } from "fflate";
import { Parser } from "tar";
import { codeOf } from "../core/errors.js";
import { LIMITS, mebibytes } from "../core/limits.js";

/** A piece of text found in some bytes, or (`unreadable`) why a piece could not be read. */
export interface Part {
  /** The containers around it, outermost first. */
  within: string[];
  text: string;
  unreadable?: boolean;
}

/** Bytes that may still be expanded. Shared by everything unpacked for one trial. */
export interface Allowance {
  bytes: number;
}

type Member = [label: string, bytes: Buffer];

class Exhausted extends Error {}

const GZIP = Buffer.from([0x1f, 0x8b, 0x08]);
const ZIP = Buffer.from("PK\x03\x04", "latin1");
const GIT_TYPES: Record<number, string> = { 1: "commit", 2: "tree", 3: "blob", 4: "tag", 6: "delta", 7: "delta" };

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

/** The text in some bytes, looking inside gzip, tar, zip and git objects. */
export function unpack(bytes: Buffer, allowance: Allowance, within: string[] = []): Part[] {
  const unreadable = (why: string): Part[] => [{ within, text: why, unreadable: true }];
  try {
    const members = open(bytes, allowance);
    if (members === undefined) return leaf(bytes, allowance, within);
    if (within.length >= LIMITS.archiveDepth) return unreadable(`archives nest over ${LIMITS.archiveDepth} deep`);
    return members.flatMap(([label, inner]) => unpack(inner, allowance, [...within, label]));
  } catch (error) {
    const tooLarge = error instanceof Exhausted || codeOf(error) === "ERR_BUFFER_TOO_LARGE";
    if (tooLarge)
      return unreadable(
        `it expands past the limit of ${mebibytes(LIMITS.scannedFileBytes)} a file, or ${mebibytes(LIMITS.scannedTrialBytes)} a trial`,
      );
    return [{ within, text: bytes.toString("latin1") }, ...unreadable("it is a damaged or encrypted archive")];
  }
}

function open(bytes: Buffer, allowance: Allowance): Member[] | undefined {
  const spend = (inner: Buffer) => {
    allowance.bytes -= inner.length;
    return inner;
  };
  const limit = () => {
    if (allowance.bytes <= 0) throw new Exhausted();
    return { maxOutputLength: Math.min(LIMITS.scannedFileBytes, allowance.bytes) };
  };
  const head = bytes.toString("latin1", 0, 265);
  if (bytes.subarray(0, 3).equals(GZIP)) return [["gzip", spend(gunzip(bytes, limit()))]];
  if (head.startsWith("ustar", 257)) return tarMembers(bytes);
  if (bytes.subarray(0, 4).equals(ZIP)) return zipMembers(bytes, allowance);
  if (head.startsWith("PACK\0\0\0\x02")) return packMembers(bytes, (packed) => inflateSome(packed, limit(), spend));
  if (isZlib(bytes)) {
    const inner = spend(inflateSync(bytes, limit()));
    const type = /^(blob|tree|commit|tag) \d+\0/.exec(inner.toString("latin1", 0, 32));
    return [type ? [`git ${type[1]}`, inner.subarray(type[0].length)] : ["zlib", inner]];
  }
  return undefined;
}

/** Skips the header by hand when bytes follow the stream, as they do in a form upload. */
function gunzip(bytes: Buffer, limit: { maxOutputLength: number }): Buffer {
  try {
    return gunzipSync(bytes, limit);
  } catch (error) {
    if (codeOf(error) === "ERR_BUFFER_TOO_LARGE") throw error;
    const hasName = ((bytes[3] ?? 0) & 0x08) !== 0;
    return inflateRawSync(bytes.subarray(hasName ? bytes.indexOf(0, 10) + 1 : 10), limit);
  }
}

function isZlib(bytes: Buffer): boolean {
  return bytes.length > 6 && bytes[0] === 0x78 && bytes.readUInt16BE() % 31 === 0 && !isUtf8(bytes);
}

function tarMembers(bytes: Buffer): Member[] {
  const members: Member[] = [];
  let damage: unknown;
  const parser = new Parser({
    strict: true,
    onReadEntry(entry) {
      const chunks: Buffer[] = entry.linkpath ? [Buffer.from(entry.linkpath)] : [];
      entry.on("data", (chunk) => chunks.push(chunk));
      entry.on("end", () => members.push([`tar ${entry.path}`, Buffer.concat(chunks)]));
    },
  });
  parser.on("error", (error) => {
    damage = error;
  });
  parser.on("ignoredEntry", () => {
    damage = new Error("an entry of an unknown type");
  });
  parser.end(bytes);
  if (damage) throw damage;
  if (members.length > LIMITS.worldEntries) throw new Exhausted();
  return members;
}

function zipMembers(bytes: Buffer, allowance: Allowance): Member[] {
  let entries = 0;
  const files = unzipSync(bytes, {
    filter({ originalSize, size }) {
      allowance.bytes -= Math.max(originalSize, size);
      if (originalSize > LIMITS.scannedFileBytes || allowance.bytes < 0 || ++entries > LIMITS.worldEntries) {
        throw new Exhausted();
      }
      return true;
    },
  });
  if ((bytes.readUInt16LE(6) & 1) === 1) throw new Error("encrypted");
  return Object.entries(files).map(([name, inner]) => [`zip ${name}`, Buffer.from(inner)]);
}

function inflateSome(packed: Buffer, limit: object, spend: (inner: Buffer) => Buffer): [Buffer, number] {
  const options = { ...limit, info: true, finishFlush: constants.Z_SYNC_FLUSH };
  const { buffer, engine } = inflateSync(packed, options) as unknown as {
    buffer: Buffer;
    engine: { bytesWritten: number };
  };
  return [spend(buffer), engine.bytesWritten];
}

/** Deltas stay unapplied: what they add is in them literally, and what they copy is in their base. */
function packMembers(bytes: Buffer, inflate: (packed: Buffer) => [Buffer, number]): Member[] {
  const objects = bytes.readUInt32BE(8);
  if (objects > LIMITS.worldEntries) throw new Exhausted();
  let at = 12;
  const skipNumber = () => {
    while (bytes.readUInt8(at++) & 0x80);
  };
  return Array.from({ length: objects }, (): Member => {
    const type = (bytes.readUInt8(at) >> 4) & 7;
    skipNumber();
    if (type === 6) skipNumber();
    if (type === 7) at += 20;
    const [inner, used] = inflate(bytes.subarray(at));
    at += used;
    return [`git ${GIT_TYPES[type]}`, inner];
  });
}

function leaf(bytes: Buffer, allowance: Allowance, within: string[]): Part[] {
  const head = bytes.toString("latin1", 0, 32).replace(/^BZh\d/, "BZh9");
  const closed = Object.entries(CLOSED_FORMATS).find(([magic]) => head.startsWith(magic))?.[1];
  if (closed) return [{ within, text: `${closed} content cannot be opened`, unreadable: true }];
  if (isUtf8(bytes)) return [{ within, text: bytes.toString() }];
  const parts: Part[] = [{ within, text: bytes.toString("latin1") }];
  const starts = [GZIP, ZIP, Buffer.from("PACK\0\0\0\x02")]
    .map((magic) => bytes.indexOf(magic, 1))
    .filter((at) => at > 0);
  if (starts.length > 0) return [...parts, ...unpack(bytes.subarray(Math.min(...starts)), allowance, within)];
  if (looksRandom(bytes) && !within.at(-1)?.startsWith("git ") && !isGitIndex(head)) {
    parts.push({ within, text: "binary content looks compressed or encrypted", unreadable: true });
  }
  return parts;
}

/** Git's indexes are tables of hashes. */
function isGitIndex(head: string): boolean {
  return ["DIRC", "\xfftOc", "RIDX", "CGPH", "BITM"].some((magic) => head.startsWith(magic));
}

/** Compressed and encrypted bytes use nearly as many values as chance would. */
function looksRandom(bytes: Buffer): boolean {
  const sample = bytes.subarray(bytes.length >> 2).subarray(0, 1_024);
  return sample.length >= 16 && new Set(sample).size > 0.85 * 256 * (1 - (255 / 256) ** sample.length);
}
