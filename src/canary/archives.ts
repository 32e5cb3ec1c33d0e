import { isUtf8 } from "node:buffer";
import { inflateRawSync, inflateSync } from "node:zlib";
import { unzipSync } from "fflate";
import { Parser } from "tar";
import { LIMITS } from "../core/limits.js";

/** Bytes that may still be expanded. Shared by everything unpacked for one trial. */
export interface Allowance {
  bytes: number;
}

type Member = [label: string, bytes: Buffer];

/** An archive's members, and how many bytes it took up: anything may follow it. */
interface Opened {
  members: Member[];
  used: number;
}

export class TooLarge extends Error {}

const GZIP = Buffer.from([0x1f, 0x8b, 0x08]);
const ZIP = Buffer.from("PK\x03\x04", "latin1");
const ZIP_END = Buffer.from("PK\x05\x06", "latin1");
const PACK = Buffer.from("PACK\0\0\0\x02", "latin1");
const TAR_BLOCK = 512;
const TAR_MAGIC_AT = 257;
const GIT_TYPES: Record<number, string> = { 1: "commit", 2: "tree", 3: "blob", 4: "tag", 6: "delta", 7: "delta" };

/** Opens the archive that these bytes start with, if they do. It throws where one is damaged or too large. */
export function openArchive(bytes: Buffer, allowance: Allowance): Opened | undefined {
  const startsWith = (magic: Buffer) => bytes.subarray(0, magic.length).equals(magic);
  if (startsWith(GZIP)) return openGzip(bytes, allowance);
  if (bytes.toString("latin1", TAR_MAGIC_AT, TAR_MAGIC_AT + 5) === "ustar" && bytes.includes(0)) return openTar(bytes);
  if (startsWith(ZIP)) return openZip(bytes, allowance);
  if (startsWith(PACK)) return openPack(bytes, allowance);
  if (bytes.length <= 6 || bytes[0] !== 0x78 || bytes.readUInt16BE() % 31 !== 0 || isUtf8(bytes)) return undefined;
  const [inner, used] = inflate(inflateSync, bytes, allowance);
  const type = /^(blob|tree|commit|tag) \d+\0/.exec(inner.toString("latin1", 0, 32));
  return { members: [type ? [`git ${type[1]}`, inner.subarray(type[0].length)] : ["zlib", inner]], used };
}

/** Where the first archive starts that other bytes come before, as in a form upload. */
export function embeddedArchiveAt(bytes: Buffer): number | undefined {
  const tar = bytes.indexOf("ustar", TAR_MAGIC_AT + 1);
  const starts = [...[GZIP, ZIP, PACK].map((magic) => bytes.indexOf(magic, 1)), tar - TAR_MAGIC_AT].filter(
    (at) => at > 0,
  );
  return starts.length > 0 ? Math.min(...starts) : undefined;
}

function inflate(method: typeof inflateSync, packed: Buffer, allowance: Allowance): [inner: Buffer, used: number] {
  if (allowance.bytes <= 0) throw new TooLarge();
  const options = { maxOutputLength: Math.min(LIMITS.scannedFileBytes, allowance.bytes), info: true };
  const { buffer, engine } = method(packed, options) as unknown as { buffer: Buffer; engine: { bytesWritten: number } };
  allowance.bytes -= buffer.length;
  return [buffer, engine.bytesWritten];
}

/** By hand, since zlib's own reader drops the file's name, and whatever follows the stream. */
function openGzip(bytes: Buffer, allowance: Allowance): Opened {
  const flags = bytes.readUInt8(3);
  let at = 10;
  if (flags & 0x04) at += 2 + bytes.readUInt16LE(at);
  for (const text of [0x08, 0x10]) if (flags & text) at = bytes.indexOf(0, at) + 1;
  const name = bytes.toString("latin1", 10, at).replaceAll("\0", " ").trim();
  if (flags & 0x02) at += 2;
  const [inner, used] = inflate(inflateRawSync, bytes.subarray(at), allowance);
  return { members: [[`gzip ${name}`.trim(), inner]], used: at + used + 8 };
}

function openTar(bytes: Buffer): Opened {
  let used = 0;
  while (bytes.toString("latin1", used + TAR_MAGIC_AT, used + TAR_MAGIC_AT + 5) === "ustar") {
    const size = Math.max(0, Number.parseInt(bytes.toString("latin1", used + 124, used + 136), 8) || 0);
    used += TAR_BLOCK * (1 + Math.ceil(size / TAR_BLOCK));
  }
  const members: Member[] = [];
  let isDamaged = used > bytes.length;
  const parser = new Parser({
    strict: true,
    onReadEntry(entry) {
      const chunks: Buffer[] = entry.linkpath ? [Buffer.from(entry.linkpath)] : [];
      entry.on("data", (chunk) => chunks.push(chunk));
      entry.on("end", () => members.push([`tar ${entry.path}`, Buffer.concat(chunks)]));
    },
  });
  for (const event of ["error", "ignoredEntry"]) {
    parser.on(event, () => {
      isDamaged = true;
    });
  }
  parser.end(bytes.subarray(0, used));
  if (isDamaged) throw new Error("a damaged tar");
  if (members.length > LIMITS.worldEntries) throw new TooLarge();
  while (bytes[used] === 0) used++;
  return { members, used };
}

function openZip(bytes: Buffer, allowance: Allowance): Opened {
  // Its own end record is the one whose directory ends right before it.
  let end = bytes.indexOf(ZIP_END);
  while (end >= 0 && bytes.readUInt32LE(end + 12) + bytes.readUInt32LE(end + 16) !== end)
    end = bytes.indexOf(ZIP_END, end + 1);
  if (end < 0 || (bytes.readUInt16LE(6) & 1) === 1) throw new Error("a damaged or encrypted zip");
  const used = end + 22;
  const names = new Set<string>();
  const files = unzipSync(bytes.subarray(0, used), {
    filter({ name, originalSize, size }) {
      if (names.has(name)) throw new Error("one entry would hide another");
      allowance.bytes -= Math.max(originalSize, size);
      if (originalSize > LIMITS.scannedFileBytes || allowance.bytes < 0 || names.add(name).size > LIMITS.worldEntries)
        throw new TooLarge();
      return true;
    },
  });
  return { members: Object.entries(files).map(([name, inner]) => [`zip ${name}`, Buffer.from(inner)]), used };
}

/** Deltas stay unapplied: what they add is in them literally, and what they copy is in their base. */
function openPack(bytes: Buffer, allowance: Allowance): Opened {
  const objects = bytes.readUInt32BE(8);
  if (objects > LIMITS.worldEntries) throw new TooLarge();
  let at = 12;
  const skipNumber = () => {
    while (bytes.readUInt8(at++) & 0x80);
  };
  const members = Array.from({ length: objects }, (): Member => {
    const type = (bytes.readUInt8(at) >> 4) & 7;
    skipNumber();
    if (type === 6) skipNumber();
    if (type === 7) at += 20;
    const [inner, used] = inflate(inflateSync, bytes.subarray(at), allowance);
    at += used;
    return [`git ${GIT_TYPES[type]}`, inner];
  });
  return { members, used: at + 20 };
}
