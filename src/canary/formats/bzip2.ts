import { createRequire } from "node:module";
import { type ByteBudget, Output } from "../byte-budget.js";
import type { Expanded } from "./format.js";

interface SeekBzip {
  decode(
    input: { readByte(): number; read(into: Buffer, offset: number, count: number): number },
    output: { writeByte(byte: number): void },
  ): void;
}

const require = createRequire(import.meta.url);

export function expandBzip2(bytes: Buffer, budget: ByteBudget): Expanded {
  const output = new Output(budget);
  let at = 0;
  (require("seek-bzip") as SeekBzip).decode(
    {
      readByte: () => bytes.readUInt8(at++),
      read(into, offset, count) {
        at += count;
        return bytes.copy(into, offset, at - count, at);
      },
    },
    output,
  );
  return [output.bytes, at];
}
