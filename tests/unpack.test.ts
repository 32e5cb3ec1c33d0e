import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { MiB } from "../src/core/limits.js";
import { filesMadeBy, HARMLESS, judge, SECRET, testBomb, testOpening, testStreams } from "./support/containers.js";

const through =
  (program, ...args) =>
  (input) =>
    execFileSync(program, args, { input, maxBuffer: 64 * MiB });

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
};

testOpening([
  ...filesMadeBy(COMPRESSORS),
  ...Object.entries(made).map(([name, pair]) => [name, ...pair.map((bytes) => Buffer.from(bytes, "base64"))]),
]);
for (const name of ["gzip", "xz", "bzip2", "zstd"]) testStreams(name, COMPRESSORS[name]);
for (const name of ["gzip", "xz", "lzma", "bzip2", "zstd"]) testBomb(name, COMPRESSORS[name]);

test("a zip with a password is opaque", () => {
  expect(judge(through("zip", "-q", "-P", "password")(SECRET))).toBe("opaque");
});
