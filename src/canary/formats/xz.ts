import { type ByteBudget, limitEntries, Output } from "../byte-budget.js";
import { type Expanded, hasAt } from "./format.js";
import { LzmaModel, RangeDecoder } from "./lzma.js";

const LZMA2_FILTER = 0x21;
const HEADER_BYTES = 12;
const FOOTER_BYTES = 12;

const padded = (at: number) => 4 * Math.ceil(at / 4);

/** A bare LZMA stream from `start`. With no `size`, it runs to its end marker. */
export function expandLzmaAt(bytes: Buffer, start: number, properties: number, size: number, budget: ByteBudget) {
  const output = new Output(budget);
  const range = new RangeDecoder(bytes, start);
  new LzmaModel(properties).decode(range, output, size);
  return [output.bytes, range.at] satisfies Expanded;
}

/** A `.lzma` file. One of unknown size states the largest size that there is. */
export function expandLzma(bytes: Buffer, budget: ByteBudget): Expanded {
  return expandLzmaAt(bytes, 13, bytes.readUInt8(0), Number(bytes.readBigUInt64LE(5)), budget);
}

export function expandXz(bytes: Buffer, budget: ByteBudget): Expanded {
  const output = new Output(budget);
  const check = bytes.readUInt8(7);
  const checkBytes = check === 0 ? 0 : 4 << Math.floor((check - 1) / 3);
  let at = HEADER_BYTES;
  let blocks = 0;
  for (; bytes.readUInt8(at) !== 0; limitEntries(++blocks)) {
    const flags = bytes.readUInt8(at + 1);
    const filterAt = afterNumbers(bytes, at + 2, (flags >> 7) + ((flags >> 6) & 1));
    // A filter before LZMA2 changes the bytes, so what came out would not be the content.
    if ((flags & 3) !== 0 || bytes[filterAt] !== LZMA2_FILTER) throw new Error("an xz filter other than LZMA2");
    at = padded(expandLzma2(bytes, at + 4 * (bytes.readUInt8(at) + 1), output)) + checkBytes;
  }
  at = padded(afterNumbers(bytes, at + 1, 1 + 2 * blocks)) + 4 + FOOTER_BYTES;
  if (!hasAt(bytes, at - 2, "YZ")) throw new Error("an xz stream with no footer");
  while (bytes[at] === 0) at++;
  return [output.bytes, at];
}

/** Passes over numbers that are written seven bits to a byte. */
export function afterNumbers(bytes: Buffer, start: number, count: number): number {
  let at = start;
  for (let left = count; left > 0; ) if (bytes.readUInt8(at++) < 0x80) left--;
  return at;
}

/** Returns where the chunks end. */
function expandLzma2(bytes: Buffer, start: number, output: Output): number {
  let model: LzmaModel | undefined;
  let origin = 0;
  let at = start;
  for (let chunks = 0; bytes.readUInt8(at) !== 0; limitEntries(++chunks)) {
    const control = bytes.readUInt8(at);
    const size = bytes.readUInt16BE(at + 1) + 1;
    if (control === 1 || control >= 0xe0) origin = output.length;
    if (control <= 2) {
      output.write(bytes.subarray(at + 3, at + 3 + size));
      at += 3 + size;
      continue;
    }
    const packedSize = bytes.readUInt16BE(at + 3) + 1;
    at += 5;
    if (control >= 0xc0) model = new LzmaModel(bytes.readUInt8(at++));
    else if (control >= 0xa0 && model) model = new LzmaModel(model.properties);
    if (control < 0x80 || !model) throw new Error("a damaged LZMA2 chunk");
    const range = new RangeDecoder(bytes, at);
    model.decode(range, output, ((control & 0x1f) << 16) + size, origin);
    at += packedSize;
    if (range.at !== at) throw new Error("an LZMA2 chunk of the wrong length");
  }
  return at + 1;
}
