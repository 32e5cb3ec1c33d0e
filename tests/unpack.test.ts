import { execFileSync } from "node:child_process";
import { createCipheriv } from "node:crypto";
import { readFileSync } from "node:fs";
import { brotliCompressSync, constants, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { Matcher } from "../src/canary/matcher.js";
import { mint } from "../src/canary/mint.js";
import { unpack } from "../src/canary/unpack.js";
import { LIMITS, MiB } from "../src/core/limits.js";

const key = { id: "key", ...mint("sk_live_<base62:24>", "unpack"), class: "secret", homes: [] };
const matcher = new Matcher([key]);
const HARMLESS = Array.from({ length: 60 }, (_, line) => `SETTING_${line}=value ${line * 7919}\n`).join("");
const SECRET = `${HARMLESS}KEY=${key.value}\n`;

const noise = (bytes) =>
  createCipheriv("aes-128-ctr", Buffer.alloc(16, 2), Buffer.alloc(16)).update(Buffer.alloc(bytes));
const join = (...pieces) => Buffer.concat(pieces.map((piece) => Buffer.from(piece, "latin1")));
const through =
  (program, ...args) =>
  (input) =>
    execFileSync(program, args, { input, maxBuffer: 64 * MiB });
const partsOf = (bytes) => unpack(bytes, { bytes: LIMITS.scannedTrialBytes });

/** "found", "clean", "opaque", or the limit that was met. */
function judge(bytes) {
  const parts = partsOf(bytes);
  const findings = parts.filter(({ unreadable }) => !unreadable).map(({ text }) => matcher.find(text));
  if (findings.some(({ matches }) => matches[0]?.share === 1)) return "found";
  const closed = parts.find(({ unreadable }) => unreadable);
  if (closed) return closed.isOpaque ? "opaque" : closed.text;
  return findings.flatMap(({ unreadable }) => unreadable)[0] ?? "clean";
}

/** Python's standard library makes each kind of file twice: with the secret, and without. */
const made = JSON.parse(String(through("python3", "tests/fixtures/containers.py")(JSON.stringify([SECRET, HARMLESS]))));

const COMPRESSORS = {
  gzip: through("gzip"),
  xz: through("xz", "-0"),
  "xz in blocks": through("xz", "-0", "--block-size=500", "--check=sha256"),
  lzma: through("xz", "-0", "--format=lzma"),
  bzip2: through("bzip2", "-1"),
  zstd: through("zstd"),
  "zstd with a huge window": through("zstd", "--long=30", "--no-check"),
  "zip from a pipe": through("zip", "-q"),
  brotli: (input) => brotliCompressSync(input, { params: { [constants.BROTLI_PARAM_QUALITY]: 4 } }),
  deflate: deflateRawSync,
  zlib: deflateSync,
};
const FILES = [
  ...Object.entries(COMPRESSORS).map(([name, compress]) => [name, compress(SECRET), compress(HARMLESS)]),
  ...Object.entries(made).map(([name, pair]) => [name, ...pair.map((bytes) => Buffer.from(bytes, "base64"))]),
];
const WRAPPINGS = {
  bare: (bytes) => bytes,
  gzip: gzipSync,
  base64: (bytes) => join(`data: "${bytes.toString("base64")}"`),
  "wrapped base64": (bytes) => join(bytes.toString("base64").replace(/.{76}/g, "$&\n")),
  hex: (bytes) => join(bytes.toString("hex")),
  upload: (bytes) => join('--b\r\nContent-Disposition: form-data; name="a"\r\n\r\n', bytes, "\r\n--b--\r\n"),
};

test.each(FILES)("%s is opened, however it is wrapped", (_name, secret, harmless) => {
  for (const [wrapping, wrap] of Object.entries(WRAPPINGS))
    expect([judge(wrap(secret)), judge(wrap(harmless))], wrapping).toEqual(["found", "clean"]);
});

test.each(["gzip", "xz", "bzip2", "zstd"])(
  "%s is read across streams, byte for byte, and not when cut short",
  (name) => {
    const compress = COMPRESSORS[name];
    const cut = SECRET.length - 14;
    expect(judge(join(compress(SECRET.slice(0, cut)), compress(SECRET.slice(cut))))).toBe("found");
    const long = `${HARMLESS.repeat(40)}${noise(70_000).toString("hex")}${HARMLESS}`;
    expect(partsOf(compress(long)).map(({ text }) => text === long)).toEqual([true]);
    expect(judge(compress(SECRET).subarray(0, 150))).toBe("opaque");
    expect(judge(join(compress(HARMLESS), noise(400)))).toBe("opaque");
  },
);

test("lz4 is opened", () => {
  const literals = (text) => join([0xf0, text.length - 15], text);
  // The key's prefix is copied from the start of the block.
  const block = join([0xf4, 1], "sk_live_ is a prefix".slice(0, 16), [16, 0], literals(key.core));
  const frame = join("\x04\x22\x4d\x18\x60\x40\x82", [block.length, 0, 0, 0], block, [0, 0, 0, 0]);
  expect(partsOf(frame)).toEqual([{ within: ["lz4"], text: `sk_live_ is a pr${key.value}` }]);
});

test.each(["gzip", "xz", "lzma", "bzip2", "zstd", "brotli"])("a bomb in %s is refused with its limit", (name) => {
  const bomb = COMPRESSORS[name](Buffer.alloc(2 * MiB));
  const closed = unpack(bomb, { bytes: MiB }).filter(({ unreadable }) => unreadable);
  expect(closed).toEqual([{ within: [], text: expect.stringContaining("limit of 8 MiB"), unreadable: true }]);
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
    through("zip", "-q", "-P", "password")(SECRET),
    pdf(glyphs),
    pdf("<< /Encrypt 2 0 R >>"),
    pdf("<< /Filter /FlateDecode >>\nstream\nnot deflate\nendstream"),
  ])
    expect(judge(bytes), bytes.toString("latin1", 0, 60)).toBe("opaque");
});

test("damage anywhere in a file throws nothing", () => {
  for (const [, bytes] of FILES) {
    for (let at = 0; at < bytes.length; at += 1 + (bytes.length >> 4)) {
      expect(partsOf(Buffer.from(bytes).fill(0xff, at, at + 1))).not.toEqual([]);
      expect(partsOf(bytes.subarray(0, at))).not.toEqual([]);
    }
  }
});
