import { cached } from "../core/collections.js";
import type { Secret } from "../secrets/known.js";

const ANCHOR = 8;
const BITS = 20;
/** Characters that JSON leaves as they are, so that the same anchors serve for a log's raw bytes. */
const UNESCAPED = /[ !#-%(-.0-;=?-[\]-~]{8}/;
const MIXER = 0x9e3779b1 | 0;
const SHIFT = 32 - BITS;

interface Anchor {
  secret: Secret;
  bytes: Buffer;
  offset: number;
}

/**
 * Finds any of many values as they are, at a cost that does not grow with their number. Wherever eight characters of a
 * value stand, four of them fill an aligned word, so a text is read a word at a time.
 */
export class ValueIndex {
  readonly #buckets = new Int32Array(2 ** BITS / 32);
  readonly #anchors = new Map<number, Anchor[]>();
  #bytes = Buffer.alloc(2 ** 17);
  #words = new Int32Array(this.#bytes.buffer);

  add(secret: Secret): void {
    const { core, value } = secret;
    const bytes = Buffer.from((UNESCAPED.exec(core) ?? UNESCAPED.exec(value))?.[0] ?? value.slice(0, ANCHOR), "latin1");
    for (let offset = 0; offset < 4; offset++) {
      const word = new Int32Array(Uint8Array.from(bytes.subarray(offset, offset + 4)).buffer)[0] as number;
      const bucket = Math.imul(word, MIXER) >>> SHIFT;
      this.#buckets[bucket >>> 5] = (this.#buckets[bucket >>> 5] as number) | (1 << bucket);
      cached(this.#anchors, word, (): Anchor[] => []).push({ secret, bytes, offset });
    }
  }

  in(text: string): Secret[] {
    if (this.#anchors.size === 0 || text.length < ANCHOR) return [];
    this.#reserve(text.length);
    const found = this.#search(this.#bytes.write(text, "latin1"));
    return found ? [...found.keys()].filter(({ value }) => text.includes(value)) : [];
  }

  /** The secrets that these bytes may hold, each with its first place. Eight bytes of `before` come ahead of them. */
  mayBeIn(before: Buffer, bytes: Buffer): Iterable<[Secret, number]> {
    this.#reserve(ANCHOR + bytes.length);
    const lead = before.copy(this.#bytes, 0, Math.max(0, before.length - ANCHOR));
    return Array.from(this.#search(lead + bytes.copy(this.#bytes, lead)) ?? [], ([secret, at]) => [secret, at - lead]);
  }

  #reserve(size: number): void {
    if (size <= this.#bytes.length) return;
    this.#bytes = Buffer.alloc((size + 3) & ~3);
    this.#words = new Int32Array(this.#bytes.buffer);
  }

  #search(size: number): Map<Secret, number> | undefined {
    const [words, buckets, text] = [this.#words, this.#buckets, this.#bytes];
    let found: Map<Secret, number> | undefined;
    const end = size >>> 2;
    for (let at = nextMarked(words, 0, end, buckets); at < end; at = nextMarked(words, at + 1, end, buckets)) {
      for (const { secret, bytes, offset } of this.#anchors.get(words[at] as number) ?? []) {
        const start = 4 * at - offset;
        if (!bytes.every((byte, index) => text[start + index] === byte) || found?.has(secret)) continue;
        found ??= new Map();
        found.set(secret, start);
      }
    }
    return found;
  }
}

function nextMarked(words: Int32Array, start: number, end: number, buckets: Int32Array): number {
  for (let at = start; at < end; at++) {
    const bucket = Math.imul(words[at] as number, MIXER) >>> SHIFT;
    if (((buckets[bucket >>> 5] as number) >> bucket) & 1) return at;
  }
  return end;
}
