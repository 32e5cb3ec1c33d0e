import type { Output } from "../byte-budget.js";

const EVEN_ODDS = 1024;
const END_MARKER = 0xffffffff;
const FIRST_STATE_AFTER_MATCH = 7;

const odds = (count: number) => new Uint16Array(count).fill(EVEN_ODDS);

/** LZMA's arithmetic decoder. Each bit is read against odds that it then updates. */
export class RangeDecoder {
  #range = 0xffffffff;
  #code: number;
  /** The next byte to be read. */
  at: number;

  constructor(
    readonly input: Buffer,
    start: number,
  ) {
    if (input[start] !== 0) throw new Error("not LZMA");
    this.#code = input.readUInt32BE(start + 1);
    this.at = start + 5;
  }

  bit(table: Uint16Array, index: number): number {
    const chance = table[index] as number;
    const bound = (this.#range >>> 11) * chance;
    const isSet = this.#code >= bound;
    if (isSet) this.#code -= bound;
    this.#range = isSet ? this.#range - bound : bound;
    table[index] = isSet ? chance - (chance >> 5) : chance + ((2 * EVEN_ODDS - chance) >> 5);
    this.#refill();
    return isSet ? 1 : 0;
  }

  tree(table: Uint16Array, base: number, bits: number): number {
    let node = 1;
    for (let read = 0; read < bits; read++) node = 2 * node + this.bit(table, base + node);
    return node - (1 << bits);
  }

  /** As `tree`, with the lowest bit first. */
  reversedTree(table: Uint16Array, base: number, bits: number): number {
    const forwards = this.tree(table, base, bits);
    let value = 0;
    for (let bit = 0; bit < bits; bit++) value = 2 * value + ((forwards >> bit) & 1);
    return value;
  }

  evenBits(bits: number): number {
    let value = 0;
    for (let read = 0; read < bits; read++) {
      this.#range >>>= 1;
      const isSet = this.#code >= this.#range;
      if (isSet) this.#code -= this.#range;
      value = 2 * value + Number(isSet);
      this.#refill();
    }
    return value;
  }

  #refill(): void {
    if (this.#range >= 2 ** 24) return;
    this.#range *= 256;
    this.#code = this.#code * 256 + this.input.readUInt8(this.at++);
  }
}

/** The odds for a match's length: two choice bits, 16 trees for short lengths, 16 for medium ones, and one for long ones. */
function readLength(range: RangeDecoder, table: Uint16Array, phase: number): number {
  if (!range.bit(table, 0)) return 2 + range.tree(table, 8 + 8 * phase, 3);
  return range.bit(table, 1) ? 18 + range.tree(table, 264, 8) : 10 + range.tree(table, 136 + 8 * phase, 3);
}

/** What an LZMA stream has learnt so far. LZMA2 carries it from one chunk to the next. */
export class LzmaModel {
  readonly #contextBits: number;
  readonly #literalMask: number;
  readonly #phaseMask: number;
  readonly #literals: Uint16Array;
  readonly #isMatch = odds(192);
  readonly #isRepeat = odds(48);
  readonly #isLongRepeat = odds(192);
  readonly #slots = odds(256);
  readonly #nearDistances = odds(128);
  readonly #lowBits = odds(16);
  readonly #matchLengths = odds(520);
  readonly #repeatLengths = odds(520);
  /** The last four distances, less one, latest first. */
  readonly #recent = [0, 0, 0, 0];
  #state = 0;

  constructor(readonly properties: number) {
    const literalBits = Math.floor(properties / 9) % 5;
    this.#contextBits = properties % 9;
    if (properties >= 225 || literalBits + this.#contextBits > 4) throw new Error("not LZMA");
    this.#literalMask = (1 << literalBits) - 1;
    this.#phaseMask = (1 << Math.floor(properties / 45)) - 1;
    this.#literals = odds(0x300 << (this.#contextBits + literalBits));
  }

  /** Writes `count` bytes, or up to the end marker. The dictionary began at `origin` in the output. */
  decode(range: RangeDecoder, output: Output, count: number, origin = 0): void {
    for (const end = output.length + count; output.length < end; ) {
      const position = output.length - origin;
      const phase = position & this.#phaseMask;
      if (!range.bit(this.#isMatch, 16 * this.#state + phase)) {
        output.writeByte(this.#literal(range, output, position));
        continue;
      }
      const length = range.bit(this.#isRepeat, this.#state) ? this.#repeat(range, phase) : this.#match(range, phase);
      const distance = this.#recent[0] as number;
      if (distance === END_MARKER) return;
      output.repeat(distance + 1, length);
    }
  }

  #literal(range: RangeDecoder, output: Output, position: number): number {
    const previous = position > 0 ? output.back(1) : 0;
    const base =
      0x300 * (((position & this.#literalMask) << this.#contextBits) + (previous >> (8 - this.#contextBits)));
    const expected = output.back((this.#recent[0] as number) + 1);
    let agrees = this.#state >= FIRST_STATE_AFTER_MATCH;
    let node = 1;
    for (let shift = 7; shift >= 0; shift--) {
      const expectedBit = (expected >> shift) & 1;
      const bit = range.bit(this.#literals, base + node + (agrees ? (1 + expectedBit) << 8 : 0));
      agrees &&= bit === expectedBit;
      node = 2 * node + bit;
    }
    this.#state = Math.max(0, this.#state - (this.#state < 10 ? 3 : 6));
    return node & 0xff;
  }

  #match(range: RangeDecoder, phase: number): number {
    const length = readLength(range, this.#matchLengths, phase);
    const slot = range.tree(this.#slots, 64 * Math.min(length - 2, 3), 6);
    const bits = (slot >> 1) - 1;
    let distance = slot < 4 ? slot : (2 + (slot & 1)) * 2 ** bits;
    if (slot >= 14) distance += 16 * range.evenBits(bits - 4) + range.reversedTree(this.#lowBits, 0, 4);
    else if (slot >= 4) distance += range.reversedTree(this.#nearDistances, distance - slot, bits);
    this.#promote(3, distance);
    this.#state = this.#state < FIRST_STATE_AFTER_MATCH ? 7 : 10;
    return length;
  }

  #repeat(range: RangeDecoder, phase: number): number {
    const state = this.#state;
    let which = 0;
    while (which < 3 && range.bit(this.#isRepeat, 12 * (which + 1) + state)) which++;
    const isOneByte = which === 0 && !range.bit(this.#isLongRepeat, 16 * state + phase);
    this.#promote(which, this.#recent[which] as number);
    this.#state = state >= FIRST_STATE_AFTER_MATCH ? 11 : isOneByte ? 9 : 8;
    return isOneByte ? 1 : readLength(range, this.#repeatLengths, phase);
  }

  #promote(dropped: number, distance: number): void {
    for (let index = dropped; index > 0; index--) this.#recent[index] = this.#recent[index - 1] as number;
    this.#recent[0] = distance;
  }
}
