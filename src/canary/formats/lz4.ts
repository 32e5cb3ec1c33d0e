import { type ByteBudget, Output } from "../byte-budget.js";
import type { Expanded } from "./format.js";

const STORED = 2 ** 31;

export function expandLz4(bytes: Buffer, budget: ByteBudget): Expanded {
  const flags = bytes.readUInt8(4);
  if (flags >> 6 !== 1 || flags & 1) throw new Error("an lz4 frame of another version, or with a dictionary");
  const output = new Output(budget);
  let at = 7 + (flags & 0x08);
  for (let header = bytes.readUInt32LE(at); header !== 0; header = bytes.readUInt32LE(at)) {
    const block = bytes.subarray(at + 4, at + 4 + (header % STORED));
    if (header >= STORED) output.write(block);
    else expandBlock(block, output);
    at += 4 + block.length + (flags & 0x10 ? 4 : 0);
  }
  return [output.bytes, at + 4 + (flags & 0x04)];
}

function expandBlock(block: Buffer, output: Output): void {
  let at = 0;
  const lengthFrom = (nibble: number) => {
    let length = nibble;
    for (let more = nibble === 15 ? 255 : 0; more === 255; length += more) more = block.readUInt8(at++);
    return length;
  };
  while (at < block.length) {
    const token = block.readUInt8(at++);
    const literals = lengthFrom(token >> 4);
    output.write(block.subarray(at, at + literals));
    at += literals;
    if (at === block.length) return;
    const distance = block.readUInt16LE(at);
    at += 2;
    output.repeat(distance, 4 + lengthFrom(token & 15));
  }
}
