import { brotliDecompressSync, constants, inflateRawSync, inflateSync } from "node:zlib";
import { codeOf } from "../../core/errors.js";
import { type ByteBudget, OverLimitError, roomIn } from "../byte-budget.js";
import type { Expanded, Opened } from "./format.js";

const PROBED_BYTES = 512;
const SHORTEST_STREAM = 8;

type Method = (packed: Buffer, options: { maxOutputLength: number; info: boolean }) => Buffer;

/** `discount` is how many bytes of output count as one. */
function expand(method: Method, packed: Buffer, budget: ByteBudget, discount = 1): Expanded {
  const room = roomIn(budget);
  if (room === 0) throw new OverLimitError();
  try {
    const { buffer, engine } = method(packed, { maxOutputLength: room * discount, info: true }) as unknown as {
      buffer: Buffer;
      engine: { bytesWritten: number };
    };
    budget.bytes -= Math.ceil(buffer.length / discount);
    return [buffer, engine.bytesWritten];
  } catch (error) {
    if (codeOf(error) !== "ERR_BUFFER_TOO_LARGE") throw error;
    // The work was done, so a folder of bombs uses up the budget like any other files.
    budget.bytes -= room;
    throw new OverLimitError();
  }
}

export const expandZlib = (packed: Buffer, budget: ByteBudget, discount?: number) =>
  expand(inflateSync, packed, budget, discount);
export const expandDeflate = (packed: Buffer, budget: ByteBudget) => expand(inflateRawSync, packed, budget);
const expandBrotli = (packed: Buffer, budget: ByteBudget) => expand(brotliDecompressSync, packed, budget);

/** Deflate with a window of up to 32 kB and no dictionary, and a check that makes it a multiple of 31. */
export const isZlibHeader = (twoBytes: number) => (twoBytes & 0x8f20) === 0x0800 && twoBytes % 31 === 0;

/** zlib's two bytes turn up by chance, but what follows them then fails at once. */
export function startsLikeZlib(bytes: Buffer): boolean {
  // A failed attempt is slow, and holds its memory until the event loop turns, so the header is checked first.
  if (bytes.length < SHORTEST_STREAM || !isZlibHeader(bytes.readUInt16BE())) return false;
  try {
    inflateSync(bytes.subarray(0, PROBED_BYTES), { finishFlush: constants.Z_SYNC_FLUSH });
    return true;
  } catch {
    return false;
  }
}

export function openZlib(bytes: Buffer, budget: ByteBudget): Opened {
  const [inner, used] = expandZlib(bytes, budget);
  const [header = "", type] = /^(blob|tree|commit|tag) \d+\0/.exec(inner.toString("latin1", 0, 32)) ?? [];
  return { members: [{ label: type ? `git ${type}` : "zlib", bytes: inner.subarray(header.length) }], used };
}

/** By hand, since zlib's own reader drops the file's name, and whatever follows the stream. */
export function expandGzip(bytes: Buffer, budget: ByteBudget): [...Expanded, name: string] {
  const flags = bytes.readUInt8(3);
  const nameAt = flags & 0x04 ? 12 + bytes.readUInt16LE(10) : 10;
  let at = nameAt;
  for (const text of [0x08, 0x10]) if (flags & text) at = bytes.indexOf(0, at) + 1;
  if (at < nameAt) throw new Error("a gzip header with no end");
  const name = bytes.toString("latin1", 10, at).replace(/[^!-\xff]+/g, " ");
  if (flags & 0x02) at += 2;
  const [inner, used] = expandDeflate(bytes.subarray(at), budget);
  return [inner, at + used + 8, name.trim()];
}

/** Brotli and raw deflate have no magic number, so bytes are one of them only if all of them decode. */
export function openUnmarked(bytes: Buffer, budget: ByteBudget): Opened | undefined {
  if (bytes.length < SHORTEST_STREAM) return undefined;
  for (const [label, method] of Object.entries({ brotli: expandBrotli, deflate: expandDeflate })) {
    try {
      const [inner, used] = method(bytes, budget);
      const isWhole = bytes.length - used <= 2 && bytes.toString("latin1", used).trim() === "";
      if (isWhole && inner.length >= used / 2) return { members: [{ label, bytes: inner }], used: bytes.length };
    } catch (error) {
      if (error instanceof OverLimitError) throw error;
    }
  }
  return undefined;
}
