import { type ByteBudget, limitEntries, spend } from "../byte-budget.js";
import { expandBzip2 } from "./bzip2.js";
import { expandDeflate } from "./deflate.js";
import { type Expanded, hasAt, type Member, type Opened } from "./format.js";
import { expandLzmaAt, expandXz } from "./xz.js";
import { expandZstd } from "./zstd.js";

const END = "PK\x05\x06";
const END_64 = "PK\x06\x06";
const ENTRY = "PK\x01\x02";
const END_64_BYTES = 76;
const DESCRIPTOR_BYTES = 16;
const IN_ZIP64_FIELD = 0xffffffff;

interface Entry {
  name: string;
  comment: Buffer;
  isEncrypted: boolean;
  method: number;
  size: number;
  packedSize: number;
  offset: number;
  next: number;
}

const METHODS: Record<number, (packed: Buffer, budget: ByteBudget, size: number) => Expanded> = {
  0(packed, budget) {
    spend(budget, packed.length);
    return [packed, packed.length];
  },
  8: expandDeflate,
  12: expandBzip2,
  14: (packed, budget, size) => expandLzmaAt(packed, 9, packed.readUInt8(4), size, budget),
  93: expandZstd,
  95: expandXz,
};

export function openZip(bytes: Buffer, budget: ByteBudget): Opened {
  const directory = findDirectory(bytes);
  if (!directory) return openUnlisted(bytes, budget);
  const { start, shift, end } = directory;
  const entries: Entry[] = [];
  for (let at = start; hasAt(bytes, at, ENTRY); at = (entries.at(-1) as Entry).next)
    limitEntries(entries.push(readEntry(bytes, at)));

  const members: Member[] = [];
  const closed = new Set<string>();
  let covered = 0;
  // A file that was taken out of the directory is still there, between the others.
  const keepGap = (upTo: number) => {
    if (upTo - covered >= 30) members.push({ label: "zip", bytes: bytes.subarray(covered, upTo) });
  };
  for (const entry of entries.sort((a, b) => a.offset - b.offset)) {
    const header = entry.offset + shift;
    keepGap(header);
    const data = header + 30 + bytes.readUInt16LE(header + 26) + bytes.readUInt16LE(header + 28);
    covered = data + entry.packedSize;
    const expand = entry.isEncrypted ? undefined : METHODS[entry.method];
    if (!expand) closed.add("it is a zip that is encrypted, or compressed in an unknown way");
    const label = `zip ${entry.name}`;
    const inner = entry.packedSize > 0 ? expand?.(bytes.subarray(data, covered), budget, entry.size)[0] : undefined;
    members.push({ label, bytes: inner ?? Buffer.alloc(0) });
    if (entry.comment.length > 0) members.push({ label, bytes: entry.comment });
  }
  keepGap(start);
  return { members, used: end, closed: [...closed] };
}

/** A zip may hold others, so its own end record is the one whose directory lists the entry that it starts with. */
function findDirectory(bytes: Buffer): { start: number; shift: number; end: number } | undefined {
  for (let at = bytes.indexOf(END); at >= 0; at = bytes.indexOf(END, at + 1)) {
    if (at + 22 > bytes.length) break;
    const is64 = hasAt(bytes, at - END_64_BYTES, END_64);
    const record = is64 ? at - END_64_BYTES : at;
    const start = record - bytes.readUInt32LE(record + (is64 ? 40 : 12));
    // Offsets count from the start of the file, in which something may come before the zip.
    const shift = start - bytes.readUInt32LE(record + (is64 ? 48 : 16));
    if (hasAt(bytes, start, ENTRY) && (shift === 0 || readEntry(bytes, start).offset + shift === 0))
      return { start, shift, end: at + 22 };
  }
  return undefined;
}

/** Files that no directory lists: they were added to a finished zip or dropped from one, or the zip was cut short. */
function openUnlisted(bytes: Buffer, budget: ByteBudget): Opened {
  const members: Member[] = [];
  let used = 0;
  do {
    const nameEnd = used + 30 + bytes.readUInt16LE(used + 26);
    const data = nameEnd + bytes.readUInt16LE(used + 28);
    const [flags, method] = [bytes.readUInt16LE(used + 6), bytes.readUInt16LE(used + 8)];
    const hasSizesAfter = (flags & 8) !== 0;
    const end = hasSizesAfter ? bytes.length : data + bytes.readUInt32LE(used + 18);
    const expand = METHODS[method];
    if (!expand || flags & 1 || end > bytes.length || nameEnd === used + 30 || (hasSizesAfter && method === 0))
      throw new Error("a damaged zip");
    const [inner, length] = expand(bytes.subarray(data, end), budget, bytes.readUInt32LE(used + 22));
    limitEntries(members.push({ label: `zip ${bytes.toString("utf8", used + 30, nameEnd)}`, bytes: inner }));
    used = hasSizesAfter ? data + length + DESCRIPTOR_BYTES : end;
  } while (hasAt(bytes, used, "PK\x03\x04"));
  return { members, used };
}

function readEntry(bytes: Buffer, at: number): Entry {
  const extraAt = at + 46 + bytes.readUInt16LE(at + 28);
  const commentAt = extraAt + bytes.readUInt16LE(at + 30);
  const next = commentAt + bytes.readUInt16LE(at + 32);
  let field = extraAt;
  while (field < commentAt && bytes.readUInt16LE(field) !== 1) field += 4 + bytes.readUInt16LE(field + 2);
  let wideValues = 0;
  const numberAt = (place: number) => {
    const value = bytes.readUInt32LE(at + place);
    return value === IN_ZIP64_FIELD ? Number(bytes.readBigUInt64LE(field + 4 + 8 * wideValues++)) : value;
  };
  return {
    name: bytes.toString("utf8", at + 46, extraAt),
    comment: bytes.subarray(commentAt, next),
    isEncrypted: (bytes.readUInt16LE(at + 8) & 1) === 1,
    method: bytes.readUInt16LE(at + 10),
    size: numberAt(24),
    packedSize: numberAt(20),
    offset: numberAt(42),
    next,
  };
}
