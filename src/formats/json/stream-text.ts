import { createReadStream } from "node:fs";
import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { codeOf, UserError } from "../../core/errors.js";
import { MiB } from "../../core/limits.js";
import { fileError, notTextError } from "../../system/files.js";

type Chunks = AsyncIterable<Buffer>;

/** A file's text in chunks. It may be gzipped, and is UTF-8 unless a byte order mark says otherwise. */
export async function* streamText(file: string): AsyncGenerator<string> {
  try {
    const [magic, stored] = await peek(createReadStream(file, { highWaterMark: MiB }));
    const isGzip = magic[0] === 0x1f && magic[1] === 0x8b;
    const [head, plain] = isGzip
      ? await peek(pipeline(Readable.from(stored), createGunzip({ chunkSize: MiB }), () => {}))
      : [magic, stored];
    const decoder = new TextDecoder(getBOMEncoding(head) ?? "utf-8");
    let isFirst = true;
    for await (const chunk of plain) {
      const text = decoder.decode(chunk, { stream: true });
      // UTF-16 that has no mark comes out full of NULs, and would otherwise be reported as broken JSON.
      if (isFirst && text.slice(0, 2).includes("\0")) throw notTextError(file, 1);
      isFirst = false;
      yield text;
    }
    yield decoder.decode();
  } catch (error) {
    if (!codeOf(error)?.startsWith("Z_")) throw fileError(file, error);
    throw new UserError(`${file}: the gzip data is cut short or damaged. Copy or download the file again.`);
  }
}

/** The first chunk, and then all of them, the first included. */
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
