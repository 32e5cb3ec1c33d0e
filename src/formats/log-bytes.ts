import { closeSync, openSync, readSync } from "node:fs";
import { finished } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";

const CHUNK = 2 ** 16;
type Chunks = AsyncIterable<Buffer> | Iterable<Buffer>;

/**
 * A log's bytes as UTF-8 with no byte order mark. It may be gzipped. Unlike `streamText`, it gives all that it can of
 * damaged data before it throws.
 */
export async function* logBytes(file: string): AsyncGenerator<Buffer> {
  const descriptor = openSync(file, "r");
  try {
    const next = () => {
      const chunk = Buffer.allocUnsafe(CHUNK);
      return chunk.subarray(0, readSync(descriptor, chunk));
    };
    const first = next();
    const stored = (function* () {
      for (let chunk = first; chunk.length > 0; chunk = next()) yield chunk;
    })();
    let recode: ((chunk: Buffer) => Buffer) | undefined;
    for await (const chunk of first[0] === 0x1f && first[1] === 0x8b ? gunzipped(stored) : stored) {
      const encoding = recode ? undefined : getBOMEncoding(chunk);
      const decoder = encoding?.startsWith("utf-16") ? new TextDecoder(encoding) : undefined;
      recode ??= decoder ? (bytes) => Buffer.from(decoder.decode(bytes, { stream: true })) : (bytes) => bytes;
      yield recode(encoding === "utf-8" ? chunk.subarray(3) : chunk);
    }
  } finally {
    closeSync(descriptor);
  }
}

async function* gunzipped(chunks: Chunks): AsyncGenerator<Buffer> {
  const ready: Buffer[] = [];
  const gunzip = createGunzip({ chunkSize: CHUNK }).on("data", (chunk: Buffer) => ready.push(chunk));
  const ending = finished(gunzip).catch((error: Error) => error);
  try {
    for await (const chunk of chunks) {
      // After damage, the callback of a write is never called.
      await new Promise((resolve) =>
        gunzip.once("close", resolve).write(chunk, () => resolve(gunzip.off("close", resolve))),
      );
      yield* ready.splice(0);
      if (gunzip.destroyed) break;
    }
    gunzip.end();
    const failure = await ending;
    yield* ready;
    if (failure) throw failure;
  } finally {
    gunzip.destroy();
  }
}
