// biome-ignore-all lint/suspicious/noControlCharactersInRegex: magic numbers are made of them
import { hasAt } from "./format.js";

/** A file whose own format explains why its bytes are not text. */
export interface Binary {
  /** A `program` may have other formats' magic numbers as constants. A `store`, such as a database, may hold any data. */
  kind: "media" | "program" | "store";
  /** Where it ends. What follows is judged on its own. */
  length: number;
}

type Measure = (bytes: Buffer) => number;

const whole: Measure = (bytes) => bytes.length;

const BINARIES: [start: RegExp, kind: Binary["kind"], measure: Measure][] = [
  [/^\xff\xd8\xff[\xc0-\xfe]/, "media", jpegLength],
  [/^GIF8[79]a/, "media", gifLength],
  [/^RIFF.{4}(?:WAVE|WEBP|AVI )/s, "media", (bytes) => 8 + bytes.readUInt32LE(4)],
  [/^FORM.{4}AIF[FC]/s, "media", (bytes) => 8 + bytes.readUInt32BE(4)],
  [/^BM.{4}\0{4}..\0\0/s, "media", (bytes) => bytes.readUInt32LE(2)],
  [
    /^\0\0[\x01\x02]\0[^\0]\0...\0/s,
    "media",
    (bytes) =>
      furthest(
        bytes.readUInt16LE(4),
        (index) => bytes.readUInt32LE(14 + 16 * index) + bytes.readUInt32LE(18 + 16 * index),
      ),
  ],
  [/^\0\0\0.ftyp/s, "media", boxesLength],
  [/^(?:II\*\0|MM\0\*|OggS\0|fLaC[\0\x80]|ID3[\x02-\x04]\0|\x1aE\xdf\xa3|P[56]\s\d+\s\d+\s)/, "media", whole],
  [
    /^(?:\0\x01\0\0|OTTO|true)\0[^\0]/,
    "media",
    (bytes) =>
      furthest(
        bytes.readUInt16BE(4),
        (index) => bytes.readUInt32BE(20 + 16 * index) + bytes.readUInt32BE(24 + 16 * index),
      ),
  ],
  [/^wOF[F2]/, "media", (bytes) => bytes.readUInt32BE(8)],
  [/^(?:ttcf\0|\x80\x01.{4}%!|\xde\x12\x04\x95|TZif[\x002-4]|\x93NUMPY)/s, "media", whole],
  // Git's indexes are tables of hashes.
  [/^(?:DIRC\0|\xfftOc\0|RIDX\0|CGPH\x01|BITM\0|MIDX[\x01\x02])/, "media", whole],
  [/^\x7fELF[\x01\x02]\x01/, "program", elfLength],
  [/^MZ/, "program", portableExecutableLength],
  // Python's bytecode, Mach-O, Java's classes, WebAssembly, and libraries of object files.
  [
    /^(?:.[\x0c-\x0f]\r\n[\0-\x03]\0{3}.{8}[c\xe3]|[\xce\xcf]\xfa\xed\xfe|\xca\xfe\xba\xbe\0|\0asm\x01\0|!<arch>\n\/)/s,
    "program",
    whole,
  ],
  [/^(?:SQLite format 3\0|\x37\x7f\x06[\x82\x83]\0)/, "store", whole],
];

export function binaryAtStart(bytes: Buffer): Binary | undefined {
  const head = bytes.toString("latin1", 0, 32);
  const [, kind, measure] = BINARIES.find(([start]) => start.test(head)) ?? [];
  if (!kind || !measure) return undefined;
  try {
    const length = measure(bytes);
    return length > 0 && length <= bytes.length ? { kind, length } : undefined;
  } catch {
    // Its structure runs off the end, so it only starts like one.
    return undefined;
  }
}

function furthest(count: number, endOf: (index: number) => number): number {
  return Array.from({ length: count }, (_, index) => endOf(index)).reduce((a, b) => Math.max(a, b), 0);
}

function jpegLength(bytes: Buffer): number {
  for (let at = 2; at >= 0; at = bytes.indexOf(0xff, at)) {
    const marker = bytes.readUInt8(at + 1);
    if (marker === 0xd9) return at + 2;
    const hasLength = marker >= 0xc0 && marker !== 0xff && (marker < 0xd0 || marker > 0xd8);
    if (!hasLength && marker > 0 && marker < 0xc0) return 0;
    at += hasLength ? 2 + bytes.readUInt16BE(at + 2) : 1;
  }
  return 0;
}

function gifLength(bytes: Buffer): number {
  const palette = (flags: number) => (flags & 0x80 ? 6 << (flags & 7) : 0);
  let at = 13 + palette(bytes.readUInt8(10));
  while (!hasAt(bytes, at, ";")) {
    if (hasAt(bytes, at, "!")) at += 2;
    else if (hasAt(bytes, at, ",")) at += 11 + palette(bytes.readUInt8(at + 9));
    else return 0;
    while (bytes.readUInt8(at) > 0) at += 1 + bytes.readUInt8(at);
    at++;
  }
  return at + 1;
}

/** MP4, HEIC and AVIF. */
function boxesLength(bytes: Buffer): number {
  let at = 0;
  while (/^[a-z ]{4}$/.test(bytes.toString("latin1", at + 4, at + 8)) && bytes.readUInt32BE(at) >= 8)
    at += bytes.readUInt32BE(at);
  return at;
}

function elfLength(bytes: Buffer): number {
  const word = 4 * bytes.readUInt8(4);
  const wordAt = (at: number) => bytes.readUIntLE(at, Math.min(word, 6));
  const [segments, sections] = [wordAt(24 + word), wordAt(24 + 2 * word)];
  const sizes = 30 + 3 * word;
  const tableEnd = (table: number, sizeAt: number, contentEnd: (entry: number) => number) => {
    const [entryBytes, count] = [bytes.readUInt16LE(sizeAt), bytes.readUInt16LE(sizeAt + 2)];
    return Math.max(
      table + count * entryBytes,
      furthest(count, (index) => contentEnd(table + index * entryBytes)),
    );
  };
  const takesNoRoom = (section: number) => bytes.readUInt32LE(section + 4) === 8;
  return Math.max(
    tableEnd(segments, sizes, (entry) => wordAt(entry + word) + wordAt(entry + 4 * word)),
    tableEnd(sections, sizes + 4, (entry) =>
      takesNoRoom(entry) ? 0 : wordAt(entry + 8 + 2 * word) + wordAt(entry + 8 + 3 * word),
    ),
  );
}

function portableExecutableLength(bytes: Buffer): number {
  const header = bytes.readUInt32LE(60);
  if (!hasAt(bytes, header, "PE\0\0")) return 0;
  const endOfPair = (at: number) => bytes.readUInt32LE(at) + bytes.readUInt32LE(at + 4);
  const sections = header + 24 + bytes.readUInt16LE(header + 20);
  const signature = header + (bytes.readUInt16LE(header + 24) === 0x20b ? 168 : 152);
  return Math.max(
    endOfPair(signature),
    furthest(bytes.readUInt16LE(header + 6), (index) => endOfPair(sections + 40 * index + 16)),
  );
}
