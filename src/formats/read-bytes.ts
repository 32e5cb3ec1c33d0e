import { createReadStream } from "node:fs";
import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { codeOf, UserError } from "../core/errors.js";
import { MiB } from "../core/limits.js";
import { encodingOf } from "../core/text.js";
import { fileError } from "../system/files.js";

type Chunks = AsyncIterable<Buffer>;

/** A file as UTF-8, however it was saved: gzipped, in UTF-16, or with a byte order mark. */
export async function* readBytes(file: string): AsyncGenerator<Buffer> {
  try {
    const [magic, stored] = await peek(createReadStream(file, { highWaterMark: MiB }));
    const isGzip = magic[0] === 0x1f && magic[1] === 0x8b;
    const [head, plain] = isGzip
      ? await peek(pipeline(Readable.from(stored), createGunzip({ chunkSize: MiB }), () => {}))
      : [magic, stored];
    const encoding = encodingOf(head);
    if (encoding === "utf-8") return yield* plain;
    const decoder = new TextDecoder(encoding);
    for await (const chunk of plain) yield Buffer.from(decoder.decode(chunk, { stream: true }));
  } catch (error) {
    if (!codeOf(error)?.startsWith("Z_")) throw fileError(file, error);
    throw new UserError(`${file}: the gzip data is cut short or damaged. Copy or download the file again.`);
  }
}

/** The first chunk, and then all of them. */
async function peek(chunks: Chunks): Promise<[Buffer, Chunks]> {
  const iterator = chunks[Symbol.asyncIterator]();
  const first = await iterator.next();
  async function* whole() {
    try {
      for (let next = first; !next.done; next = await iterator.next()) yield next.value;
    } finally {
      await iterator.return?.();
    }
  }
  return [first.done ? Buffer.alloc(0) : first.value, whole()];
}
