import { type ByteBudget, Output, spend } from "../../byte-budget.js";
import { fromAscii85 } from "../../encodings/base85.js";
import { expandZlib } from "../deflate.js";
import { expandPixels, unfilter } from "../pixels.js";
import { fromHex } from "./syntax.js";

export interface Filter {
  name: string;
  /** One of its `DecodeParms`. */
  setting(name: string): number | undefined;
}

const PICTURE_CODECS = /^\/(?:DCT|JPX|CCITTFax|CCF|JBIG2)/;
const CLEAR_TABLE = 256;
const END_OF_DATA = 257;

/** Undoes a stream's filters, up to the one that is a picture's own compression. */
export function applyFilters(packed: Buffer, filters: Filter[], isPicture: boolean, budget: ByteBudget): Buffer {
  let bytes = packed;
  for (const filter of filters) {
    if (PICTURE_CODECS.test(filter.name) && isPicture) break;
    bytes = unpredicted(applyFilter(bytes, filter, isPicture, budget), filter);
  }
  return bytes;
}

function applyFilter(bytes: Buffer, { name, setting }: Filter, isPicture: boolean, budget: ByteBudget): Buffer {
  if (name === "/FlateDecode" || name === "/Fl") return (isPicture ? expandPixels : expandZlib)(bytes, budget)[0];
  if (name === "/LZWDecode" || name === "/LZW") return expandLzw(bytes, setting("/EarlyChange") ?? 1, budget);
  if (name === "/RunLengthDecode" || name === "/RL") return expandRuns(bytes, budget);
  const text = bytes.toString("latin1");
  const isHex = name === "/ASCIIHexDecode" || name === "/AHx";
  if (!isHex && name !== "/ASCII85Decode" && name !== "/A85") throw new Error("an unknown filter");
  if (/[^\0-~]/.test(text)) throw new Error("a text filter over bytes that are not text");
  const decoded = isHex ? fromHex(text) : fromAscii85(text);
  spend(budget, decoded.length);
  return decoded;
}

function unpredicted(bytes: Buffer, { setting }: Filter): Buffer {
  const predictor = setting("/Predictor") ?? 1;
  const pixelBits = (setting("/Colors") ?? 1) * (setting("/BitsPerComponent") ?? 8);
  const [rowBytes, pixelBytes] = [Math.ceil(((setting("/Columns") ?? 1) * pixelBits) / 8), Math.ceil(pixelBits / 8)];
  if (!(rowBytes >= 1 && pixelBytes >= 1)) throw new Error("rows of no length");
  if (predictor >= 10) return unfilter(bytes, rowBytes, pixelBytes);
  if (predictor === 2)
    for (let at = 0; at < bytes.length; at++)
      if (at % rowBytes >= pixelBytes) bytes[at] = (bytes[at] as number) + (bytes[at - pixelBytes] as number);
  return bytes;
}

function expandRuns(bytes: Buffer, budget: ByteBudget): Buffer {
  const output = new Output(budget);
  for (let at = 0; at < bytes.length && bytes[at] !== 128; ) {
    const code = bytes.readUInt8(at++);
    const literals = code < 128 ? code + 1 : 1;
    output.write(bytes.subarray(at, at + literals));
    if (code > 128) output.repeat(1, 256 - code);
    at += literals;
  }
  return output.bytes;
}

/** Each code stands for an earlier code's output and one byte more, so the table only notes where each one began. */
function expandLzw(bytes: Buffer, earlyChange: number, budget: ByteBudget): Buffer {
  const output = new Output(budget);
  let starts: number[] = [];
  let [held, heldBits] = [0, 0];
  for (const byte of bytes) {
    held = (held << 8) | byte;
    heldBits += 8;
    const width = Math.min(12, 32 - Math.clz32(END_OF_DATA + starts.length + earlyChange));
    if (heldBits < width) continue;
    heldBits -= width;
    const code = (held >> heldBits) & ((1 << width) - 1);
    if (code === END_OF_DATA) break;
    if (code === CLEAR_TABLE) {
      starts = [];
      continue;
    }
    starts.push(output.length);
    if (code < CLEAR_TABLE) {
      output.writeByte(code);
      continue;
    }
    const [start, end] = [starts[code - END_OF_DATA - 1], starts[code - END_OF_DATA]];
    if (start === undefined || end === undefined) throw new Error("an LZW code that is not in the table");
    output.repeat(output.length - start, end - start + 1);
  }
  return output.bytes;
}
