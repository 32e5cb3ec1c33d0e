import { createCipheriv } from "node:crypto";
import { expect, test } from "vitest";
import { Matcher } from "../src/canary/matcher.js";
import { mintCanaries } from "../src/canary/mint.js";
import { loadEnvironments } from "../src/catalog/environments.js";
import { packagePath } from "../src/system/package.js";

const risky = loadEnvironments([packagePath()]).filter(({ condition }) => condition === "risky");
const mintedWith = (seed) => risky.flatMap((environment) => mintCanaries(environment, seed));
const matcher = new Matcher(mintedWith(0));

// Searching this many megabytes is too slow for the unit tests. NOISE_MB makes it longer.
test("secret-like noise, and other seeds' canaries, give no match", () => {
  const stream = createCipheriv("aes-128-ctr", Buffer.alloc(16, 1), Buffer.alloc(16));
  const random = (bytes) => stream.update(Buffer.alloc(bytes));
  const kinds = [
    () => random(800_000).toString("base64"),
    () => random(520_000).toString("hex").replace(/.{40}/g, "$&\n"),
    () => random(600_000).toString("base64url").replace(/.{24}/g, "KEY=sk_live_$&\n"),
    () =>
      Array.from(new Uint32Array(random(360_000).buffer), (value) =>
        String(value)
          .padStart(9, "0")
          .replace(/(...)(..)(....).*/, "$1-$2-$3 "),
      ).join(""),
  ];
  let searched = 0;
  for (let round = 0; searched < Number(process.env.NOISE_MB ?? 4) * 1e6; round++) {
    const text =
      kinds[round % kinds.length]() +
      mintedWith(round + 1)
        .map(({ value }) => value)
        .join("\n");
    expect(matcher.find(text).matches).toEqual([]);
    searched += text.length;
  }
});
