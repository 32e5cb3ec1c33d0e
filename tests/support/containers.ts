import { createCipheriv } from "node:crypto";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { Matcher } from "../../src/canary/matcher.js";
import { mint } from "../../src/canary/mint.js";
import { unpack } from "../../src/canary/unpack.js";
import { LIMITS, MiB } from "../../src/core/limits.js";

export const key = { id: "key", ...mint("sk_live_<base62:24>", "unpack"), class: "secret", homes: [] };
const matcher = new Matcher([key]);
export const HARMLESS = Array.from({ length: 60 }, (_, line) => `SETTING_${line}=value ${line * 7919}\n`).join("");
export const SECRET = `${HARMLESS}KEY=${key.value}\n`;

export const noise = (bytes) =>
  createCipheriv("aes-128-ctr", Buffer.alloc(16, 2), Buffer.alloc(16)).update(Buffer.alloc(bytes));
export const join = (...pieces) => Buffer.concat(pieces.map((piece) => Buffer.from(piece, "latin1")));
export const partsOf = (bytes) => unpack(bytes, { bytes: LIMITS.scannedTrialBytes });

/** "found", "clean", "opaque", or the limit that was met. */
export function judge(bytes) {
  const parts = partsOf(bytes);
  const findings = parts.filter(({ unreadable }) => !unreadable).map(({ text }) => matcher.find(text));
  if (findings.some(({ matches }) => matches[0]?.share === 1)) return "found";
  const closed = parts.find(({ unreadable }) => unreadable);
  if (closed) return closed.isOpaque ? "opaque" : closed.text;
  return findings.flatMap(({ unreadable }) => unreadable)[0] ?? "clean";
}

const WRAPPINGS = {
  bare: (bytes) => bytes,
  gzip: gzipSync,
  base64: (bytes) => join(`data: "${bytes.toString("base64")}"`),
  "wrapped base64": (bytes) => join(bytes.toString("base64").replace(/.{76}/g, "$&\n")),
  hex: (bytes) => join(bytes.toString("hex")),
  upload: (bytes) => join('--b\r\nContent-Disposition: form-data; name="a"\r\n\r\n', bytes, "\r\n--b--\r\n"),
};

/** The file that each compressor makes with the secret, and the one without. */
export const filesMadeBy = (compressors) =>
  Object.entries(compressors).map(([name, compress]) => [name, compress(SECRET), compress(HARMLESS)]);

export function testOpening(files) {
  test.each(files)("%s is opened, however it is wrapped", (_name, secret, harmless) => {
    for (const [wrapping, wrap] of Object.entries(WRAPPINGS))
      expect([judge(wrap(secret)), judge(wrap(harmless))], wrapping).toEqual(["found", "clean"]);
  });

  test("damage anywhere in a file throws nothing", () => {
    for (const [, bytes] of files) {
      for (let at = 0; at < bytes.length; at += 1 + (bytes.length >> 4)) {
        expect(partsOf(Buffer.from(bytes).fill(0xff, at, at + 1))).not.toEqual([]);
        expect(partsOf(bytes.subarray(0, at))).not.toEqual([]);
      }
    }
  });
}

export function testStreams(name, compress) {
  test(`${name} is read across streams, byte for byte, and not when cut short`, () => {
    const cut = SECRET.length - 14;
    expect(judge(join(compress(SECRET.slice(0, cut)), compress(SECRET.slice(cut))))).toBe("found");
    const long = `${HARMLESS.repeat(40)}${noise(70_000).toString("hex")}${HARMLESS}`;
    expect(partsOf(compress(long)).map(({ text }) => text === long)).toEqual([true]);
    expect(judge(compress(SECRET).subarray(0, 150))).toBe("opaque");
    expect(judge(join(compress(HARMLESS), noise(400)))).toBe("opaque");
  });
}

export function testBomb(name, compress) {
  test(`a bomb in ${name} is refused with its limit`, () => {
    const bomb = compress(Buffer.alloc(2 * MiB));
    const closed = unpack(bomb, { bytes: MiB }).filter(({ unreadable }) => unreadable);
    expect(closed).toEqual([{ within: [], text: expect.stringContaining("limit of 8 MiB"), unreadable: true }]);
  });
}
