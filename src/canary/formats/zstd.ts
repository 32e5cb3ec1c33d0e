import { createRequire } from "node:module";
import { LIMITS } from "../../core/limits.js";
import { type ByteBudget, limitEntries, Output } from "../byte-budget.js";
import type { Expanded } from "./format.js";

const LARGEST_BLOCK = 2 ** 17;
const RUN_BLOCK = 1;
const RESERVED_BLOCK = 3;

const require = createRequire(import.meta.url);

export function expandZstd(bytes: Buffer, budget: ByteBudget): Expanded {
  const flags = bytes.readUInt8(4);
  if (flags & 0x0b) throw new Error("a zstd frame that needs a dictionary");
  const isOneSegment = (flags & 0x20) !== 0;
  const sizeBytes = flags >> 6 ? 1 << (flags >> 6) : Number(isOneSegment);
  const start = 5 + Number(!isOneSegment) + sizeBytes;
  const { end, blocks } = walkBlocks(bytes, start);

  // The library allocates whatever window a frame asks for, so it is given a header that asks for no more than can be used.
  const windowBits = Math.ceil(Math.log2(Math.min(blocks * LARGEST_BLOCK, LIMITS.scannedFileBytes)));
  const header = Buffer.from([...bytes.subarray(0, 4), 0, (windowBits - 10) << 3]);
  const output = new Output(budget);
  const { Decompress } = require("fzstd") as typeof import("fzstd");
  new Decompress((chunk) => output.write(chunk)).push(Buffer.concat([header, bytes.subarray(start, end)]), true);
  return [output.bytes, end + (flags & 0x04)];
}

function walkBlocks(bytes: Buffer, start: number): { end: number; blocks: number } {
  for (let end = start, blocks = 1; ; limitEntries(++blocks)) {
    const header = bytes.readUIntLE(end, 3);
    const [type, size] = [(header >> 1) & 3, header >> 3];
    end += 3 + (type === RUN_BLOCK ? 1 : size);
    if (header === 0 || type === RESERVED_BLOCK || size > LARGEST_BLOCK || end > bytes.length)
      throw new Error("a damaged zstd block");
    if (header & 1) return { end, blocks };
  }
}
