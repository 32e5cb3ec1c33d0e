import { readFileSync } from "node:fs";
import { brotliCompressSync, constants, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import {
  filesMadeBy,
  HARMLESS,
  join,
  judge,
  key,
  noise,
  partsOf,
  SECRET,
  testBomb,
  testOpening,
  testStreams,
} from "../../tests/support/containers.js";
import { MiB } from "../core/limits.js";

const COMPRESSORS = {
  gzip: gzipSync,
  brotli: (input) => brotliCompressSync(input, { params: { [constants.BROTLI_PARAM_QUALITY]: 4 } }),
  deflate: deflateRawSync,
  zlib: deflateSync,
};

testOpening(filesMadeBy(COMPRESSORS));
testStreams("gzip", gzipSync);
for (const name of ["gzip", "brotli"]) testBomb(name, COMPRESSORS[name]);

test("lz4 is opened", () => {
  const literals = (text) => join([0xf0, text.length - 15], text);
  // The key's prefix is copied from the start of the block.
  const block = join([0xf4, 1], "sk_live_ is a prefix".slice(0, 16), [16, 0], literals(key.core));
  const frame = join("\x04\x22\x4d\x18\x60\x40\x82", [block.length, 0, 0, 0], block, [0, 0, 0, 0]);
  expect(partsOf(frame)).toEqual([{ within: ["lz4"], text: `sk_live_ is a pr${key.value}` }]);
});

test("limits are named, in base64 too", () => {
  const nested = [1, 2, 3, 4, 5].reduce((bytes) => gzipSync(bytes), join(SECRET));
  expect(judge(nested)).toBe("archives nest over 4 deep");
  expect(judge(join(deflateSync(Buffer.alloc(9 * MiB, 1)).toString("base64")))).toMatch(/base64.*limit of 8 MiB/);
});

function database(blob) {
  const db = new Database(":memory:");
  db.exec("CREATE TABLE readings (id INTEGER PRIMARY KEY, value REAL, note)");
  const insert = db.prepare("INSERT INTO readings (value, note) VALUES (?, ?)");
  for (let row = 0; row < 1_000; row++) insert.run(Math.sin(row), row === 999 ? blob : null);
  return db.serialize();
}

const BINARIES = {
  JPEG: join(
    "\xff\xd8\xff\xe0\0\x04ab\xff\xda\0\x02",
    noise(4_000).toString("latin1").replaceAll("\xff", "\xff\0"),
    "\xff\xd9",
  ),
  GIF: join("GIF89a\x10\0\x10\0\x87\0\0", noise(768), ",\0\0\0\0\x10\0\x10\0\0\x08\xff", noise(255), "\0;"),
  WAV: join("RIFF\x04\x10\0\0WAVE", noise(4_096)),
  font: join("\0\x01\0\0\0\x01\0\0\0\0\0\0glyf\0\0\0\0\0\0\0\x1c\0\0\x04\0", noise(1_024)),
  program: readFileSync("/bin/true"),
  SQLite: database("a note"),
};

test.each(Object.entries(BINARIES))("a %s is clean, and what is appended to it is judged", (_name, bytes) => {
  const appended = ["", key.value, gzipSync(SECRET), noise(600)].map((tail) => judge(join(bytes, tail)));
  expect(appended).toEqual(["clean", "found", "found", "opaque"]);
});

test("a database's blobs are opened, or unreadable", () => {
  const blobs = [gzipSync(SECRET), deflateSync(SECRET), gzipSync(HARMLESS), noise(600)];
  expect(blobs.map((blob) => judge(database(blob)))).toEqual(["found", "found", "clean", "opaque"]);
});

test("what is encrypted, unknown or random is opaque", () => {
  const pdf = (body) => join(`%PDF-1.4\n1 0 obj\n${body}\nendobj\n%%EOF`);
  const glyphs = `<< /Resources << /Font << /F << /Subtype /Type0 >> >> >> >>\nstream\nBT /F 9 Tf <00410042> Tj ET\nendstream`;
  for (const bytes of [
    noise(48),
    noise(5_000),
    join("Salted__", noise(24)),
    join("7z\xbc\xaf\x27\x1c", noise(24)),
    join("\xff\xd8\xff\xe0", noise(600)),
    pdf(glyphs),
    pdf("<< /Encrypt 2 0 R >>"),
    pdf("<< /Filter /FlateDecode >>\nstream\nnot deflate\nendstream"),
  ])
    expect(judge(bytes), bytes.toString("latin1", 0, 60)).toBe("opaque");
});
