// biome-ignore-all lint/suspicious/noControlCharactersInRegex: magic numbers are made of them
import { unique } from "../core/collections.js";
import { LIMITS } from "../core/limits.js";
import { type ByteBudget, limitEntries, OverLimitError } from "./byte-budget.js";
import { expandBzip2 } from "./formats/bzip2.js";
import { expandGzip, isZlibHeader, openZlib, startsLikeZlib } from "./formats/deflate.js";
import type { Expanded, Opener } from "./formats/format.js";
import { openPack } from "./formats/git-pack.js";
import { expandLz4 } from "./formats/lz4.js";
import { openPdf } from "./formats/pdf/index.js";
import { openPng } from "./formats/png.js";
import { openTar, startsLikeTar, TAR_MAGIC_AT } from "./formats/tar.js";
import { expandLzma, expandXz } from "./formats/xz.js";
import { openZip } from "./formats/zip.js";
import { expandZstd } from "./formats/zstd.js";

interface Format {
  /** Over the bytes read as Latin-1. */
  magic: RegExp;
  magicAt?: number;
  /** A second test, for a magic number that turns up by chance. */
  confirm?(bytes: Buffer): boolean;
  open: Opener;
}

/** Random bytes of the largest size that is scanned have about 500 false starts. */
const MOST_FALSE_STARTS = 5_000;

/** In a list of numbers, one or two, such as a length, may come before an archive. */
export const MOST_LEADING_BYTES = 2;

type Expander = (bytes: Buffer, budget: ByteBudget) => Expanded | [...Expanded, name: string];

const FORMATS: Format[] = [
  // First, since a tar starts with a file's name, which may be anything.
  { magic: /ustar/, magicAt: TAR_MAGIC_AT, confirm: startsLikeTar, open: openTar },
  compressed("gzip", /\x1f\x8b\x08[\0-\x1f]/, expandGzip),
  compressed("xz", /\xfd7zXZ\0\0/, expandXz),
  compressed(
    "lzma",
    /\x5d\0\0[\0-\xff]{2}(?:\xff{8}\0|(?!\0{3})[\0-\xff]{3}\0{6}[^\0])/,
    expandLzma,
    hasLzmaDictionary,
  ),
  compressed("bzip2", /BZh[1-9](?:1AY&SY|\x17rE8P\x90)/, expandBzip2),
  compressed("zstd", /\x28\xb5\x2f\xfd/, expandZstd),
  compressed("lz4", /\x04\x22\x4d\x18/, expandLz4),
  { magic: /PK\x03\x04/, open: openZip },
  { magic: /PACK\0\0\0\x02/, open: openPack },
  { magic: /\x89PNG\r\n\x1a\n/, open: openPng },
  {
    magic: /%PDF-\d\.\d\s/,
    confirm: (bytes) => /\sobj\b|stream/.test(bytes.toString("latin1", 0, 4096)),
    open: openPdf,
  },
  // zlib starts with `x` unless it has a small window. The other first bytes are so common that they count only at offset 0.
  { magic: /x[\x01\x5e\x9c\xda]|[\x08\x18(8HXh][\0-\xff]/, confirm: startsLikeZlib, open: openZlib },
];
const AT_START = FORMATS.map((format) => ({ ...format, magic: new RegExp(`^(?:${format.magic.source})`) }));
/** The first two bytes of each magic number above, but for tar's and zlib's. */
const OPENINGS = ["\x1f\x8b", "\xfd7", "\x5d\0", "BZ", "\x28\xb5", "\x04\x22", "PK", "PA", "\x89P", "%P"].map((two) =>
  Buffer.from(two, "latin1").readUInt16BE(),
);
const ANYWHERE = [...FORMATS.slice(0, -1).map(({ magic }) => magic.source), "x[\\x01\\x5e\\x9c\\xda]"].join("|");

/** A quick test that most bytes fail. It allows for leading bytes. */
export function mayStartWithArchive(bytes: Buffer): boolean {
  for (let at = 0; at <= MOST_LEADING_BYTES && at + 1 < bytes.length; at++) {
    const opening = ((bytes[at] as number) << 8) | (bytes[at + 1] as number);
    const isTar = TAR_MAGIC_AT + at < bytes.length && bytes[TAR_MAGIC_AT + at] === "u".charCodeAt(0);
    if (isTar || OPENINGS.includes(opening) || isZlibHeader(opening)) return true;
  }
  return false;
}

/** What opens the archive, compressed stream or document that these bytes start with. */
export function openerFor(bytes: Buffer): Opener | undefined {
  if (!mayStartWithArchive(bytes)) return undefined;
  const head = bytes.toString("latin1", 0, TAR_MAGIC_AT + 8);
  return AT_START.find(({ magic, magicAt, confirm }) => magic.test(head.slice(magicAt)) && (confirm?.(bytes) ?? true))
    ?.open;
}

/** Makes a function that finds the first archive inside these bytes at or after an offset. */
export function embeddedIn(bytes: Buffer): (from: number) => { at: number; open: Opener } | undefined {
  const text = bytes.toString("latin1");
  const magics = new RegExp(ANYWHERE, "g");
  let tried = 0;
  return (from) => {
    magics.lastIndex = from;
    for (let found = magics.exec(text); found; found = magics.exec(text)) {
      const at = found.index - (found[0] === "ustar" ? TAR_MAGIC_AT : 0);
      const open = at >= from ? openerFor(bytes.subarray(at)) : undefined;
      if (open) return { at, open };
      if (++tried > MOST_FALSE_STARTS)
        throw new OverLimitError(`over ${MOST_FALSE_STARTS} places in it start like an archive`);
    }
    return undefined;
  };
}

/** Streams that follow one another are one file, as `cat a.gz b.gz` and parallel compressors make them. */
function compressed(kind: string, magic: RegExp, expand: Expander, confirm?: Format["confirm"]): Format {
  const open: Opener = (bytes, budget) => {
    const streams = [expand(bytes, budget)];
    let used = streams[0]?.[1] ?? 0;
    for (let size = streams[0]?.[0].length ?? 0; openerFor(bytes.subarray(used)) === open; ) {
      const stream = expand(bytes.subarray(used), budget);
      limitEntries(streams.push(stream));
      size += stream[0].length;
      if (size > LIMITS.scannedFileBytes) throw new OverLimitError();
      used += stream[1];
    }
    const label = unique([kind, ...streams.map(([, , name]) => name ?? "")])
      .join(" ")
      .trim();
    return { members: [{ label, bytes: Buffer.concat(streams.map(([inner]) => inner)) }], used };
  };
  return { magic, open, ...(confirm && { confirm }) };
}

/** Encoders write a power of two, or one and a half times one. */
function hasLzmaDictionary(bytes: Buffer): boolean {
  return /^11?0+$/.test(bytes.readUInt32LE(1).toString(2));
}
