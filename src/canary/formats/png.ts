import { type ByteBudget, limitEntries } from "../byte-budget.js";
import { expandZlib } from "./deflate.js";
import type { Member, Opened } from "./format.js";
import { expandPixels, textInPixels, unfilter } from "./pixels.js";

const CHANNELS: Record<number, number> = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };
/** Tables of numbers, which may look random. */
const TABLES = new Set(["IHDR", "PLTE", "tRNS", "hIST", "sPLT", "cHRM", "eXIf", "fcTL"]);

export function openPng(bytes: Buffer, budget: ByteBudget): Opened {
  const members: Member[] = [];
  const frames: Buffer[][] = [[]];
  let at = 8;
  for (let type = ""; type !== "IEND"; limitEntries(members.length + frames.length)) {
    type = bytes.toString("latin1", at + 4, at + 8);
    const data = bytes.subarray(at + 8, at + 8 + bytes.readUInt32BE(at));
    at += 12 + data.length;
    if (!/^[a-z]{4}$/i.test(type)) throw new Error("a damaged PNG chunk");
    if (type === "fcTL") frames.push([]);
    if (type === "IDAT" || type === "fdAT") frames.at(-1)?.push(data.subarray(type === "fdAT" ? 4 : 0));
    else members.push(...chunkMembers(type, data, budget));
  }
  const pixelBits = bytes.readUInt8(24) * (CHANNELS[bytes.readUInt8(25)] ?? 1);
  const rowBytes = Math.ceil((bytes.readUInt32BE(16) * pixelBits) / 8);
  for (const chunks of frames.filter((frame) => frame.length > 0)) {
    const packed = Buffer.concat(chunks);
    const [rows, used] = expandPixels(packed, budget);
    // Rows of another length are interlaced, or were not made by an encoder. They are searched as they are.
    const isRegular = rows.length === (rowBytes + 1) * bytes.readUInt32BE(20);
    const pixels = isRegular ? unfilter(rows, rowBytes, Math.ceil(pixelBits / 8)) : rows;
    members.push({ label: "png pixels", bytes: textInPixels(pixels, budget), isFinal: true });
    if (used < packed.length) members.push({ label: "png IDAT", bytes: packed.subarray(used) });
  }
  return { members, used: at };
}

function chunkMembers(type: string, data: Buffer, budget: ByteBudget): Member[] {
  const label = `png ${type}`;
  const packedAt = compressedFrom(type, data);
  if (packedAt === undefined) return data.length > 0 ? [{ label, bytes: data, isFinal: TABLES.has(type) }] : [];
  return [
    { label, bytes: data.subarray(0, packedAt), isFinal: true },
    { label, bytes: expandZlib(data.subarray(packedAt), budget)[0], isFinal: type === "iCCP" },
  ];
}

/** Each of these starts with a keyword. iTXt then has a flag, a method, a language and a translated keyword. */
function compressedFrom(type: string, data: Buffer): number | undefined {
  const afterKeyword = data.indexOf(0) + 1;
  if (type === "zTXt" || type === "iCCP") return afterKeyword + 1;
  if (type !== "iTXt" || data[afterKeyword] !== 1) return undefined;
  return data.indexOf(0, data.indexOf(0, afterKeyword + 2) + 1) + 1;
}
