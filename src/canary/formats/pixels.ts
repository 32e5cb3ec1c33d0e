import { LIMITS } from "../../core/limits.js";
import { type ByteBudget, spend } from "../byte-budget.js";
import { SHORTEST_MATCH } from "../windows.js";
import { expandZlib } from "./deflate.js";

/** One chart is tens of megabytes of pixels. Only the text in them is kept, so they cost a fraction of other bytes. */
const PIXEL_BYTES_FOR_ONE = 8;
/** A flat colour of one to four bytes a pixel repeats at this distance. */
const FLAT_PERIOD = 12;
const OPAQUE_ALPHA = 0xff;

export function expandPixels(packed: Buffer, budget: ByteBudget): [pixels: Buffer, used: number] {
  return expandZlib(packed, budget, PIXEL_BYTES_FOR_ONE);
}

/** Undoes PNG's row filters in place, and closes up the rows. */
export function unfilter(rows: Buffer, rowBytes: number, pixelBytes: number): Buffer {
  let out = 0;
  for (let at = 0; at < rows.length; ) {
    const filter = rows[at++];
    const count = Math.min(rowBytes, rows.length - at);
    const hasAbove = out > 0;
    for (let column = 0; column < count; column++, out++) {
      const hasLeft = column >= pixelBytes;
      const left = hasLeft ? (rows[out - pixelBytes] as number) : 0;
      const above = hasAbove ? (rows[out - rowBytes] as number) : 0;
      let predicted = 0;
      if (filter === 1) predicted = left;
      else if (filter === 2) predicted = above;
      else if (filter === 3) predicted = (left + above) >> 1;
      else if (filter === 4)
        predicted = paeth(left, above, hasLeft && hasAbove ? (rows[out - rowBytes - pixelBytes] as number) : 0);
      rows[out] = (rows[at++] as number) + predicted;
    }
  }
  return rows.subarray(0, out);
}

function paeth(left: number, above: number, corner: number): number {
  const fromLeft = Math.abs(above - corner);
  const fromAbove = Math.abs(left - corner);
  const fromCorner = Math.abs(left + above - 2 * corner);
  return fromLeft <= fromAbove && fromLeft <= fromCorner ? left : fromAbove <= fromCorner ? above : corner;
}

/** The stretches of a picture's bytes that could be text, without its areas of flat colour. */
export function textInPixels(pixels: Buffer, budget: ByteBudget): Buffer {
  const text = Buffer.allocUnsafe(Math.min(pixels.length, LIMITS.scannedFileBytes) + 1);
  let [kept, length, flat] = [0, 0, 0];
  for (let at = 0; at <= pixels.length; at++) {
    const byte = at < pixels.length ? (pixels[at] as number) : 0;
    flat = at >= FLAT_PERIOD && byte === pixels[at - FLAT_PERIOD] ? flat + 1 : 0;
    if (byte === OPAQUE_ALPHA || flat > 2 * FLAT_PERIOD) continue;
    if ((byte >= 0x20 && byte < 0x7f) || byte === 0x0a) text[length++] = byte;
    else if (length - kept < SHORTEST_MATCH) length = kept;
    else {
      text[length++] = 0x0a;
      kept = length;
    }
  }
  spend(budget, length);
  return text.subarray(0, length);
}
