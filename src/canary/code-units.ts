import { endianness } from "node:os";

const IS_BIG_ENDIAN = endianness() === "BE";
const SHARED_UNITS = 2 ** 16;

function allocate(count: number): { units: Uint16Array; bytes: Buffer } {
  const units = new Uint16Array(count);
  return { units, bytes: Buffer.from(units.buffer) };
}

const shared = allocate(SHARED_UNITS);

function load(text: string): typeof shared {
  const memory = text.length <= SHARED_UNITS ? shared : allocate(text.length);
  const size = memory.bytes.write(text, "utf16le");
  if (IS_BIG_ENDIAN) memory.bytes.subarray(0, size).swap16();
  return memory;
}

/**
 * A text's UTF-16 code units, which a loop reads much faster than it can call `charCodeAt`.
 * The array may be longer than the text, and the next call of `codeUnits` or `keepOnly` overwrites it.
 */
export const codeUnits = (text: string): Uint16Array => load(text).units;

/** A table with an entry for every code unit. All that are not ASCII have the value `others`. */
export function unitTable(valueFor: (character: string) => number | boolean, others = 0): Uint8Array {
  const table = new Uint8Array(2 ** 16).fill(others);
  for (let unit = 0; unit < 128; unit++) table[unit] = Number(valueFor(String.fromCharCode(unit)));
  return table;
}

/** The characters of a text that have a 1 in a table. Where many have a 0, this is much faster than `replace`. */
export function keepOnly(table: Uint8Array, text: string): string {
  const { units, bytes } = load(text);
  const length = closeUp(units, text.length, table);
  if (length === text.length) return text;
  if (IS_BIG_ENDIAN) bytes.subarray(0, 2 * length).swap16();
  return bytes.toString("utf16le", 0, 2 * length);
}

function closeUp(units: Uint16Array, end: number, table: Uint8Array): number {
  let length = 0;
  for (let at = 0; at < end; at++) {
    const unit = units[at] as number;
    units[length] = unit;
    length = (length + (table[unit] as number)) | 0;
  }
  return length;
}
