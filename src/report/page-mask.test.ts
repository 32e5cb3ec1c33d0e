import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { Matcher } from "../canary/matcher.js";
import { rot13 } from "../canary/windows.js";
import type { Canary } from "../core/trace.js";
import { excerpt } from "./excerpt.js";
import { Mask } from "./page-mask.js";

const noise = (seed: string) => createHash("sha256").update(seed).digest("base64url").replace(/[-_]/g, "");
const canaryOf = (id: string, prefix: string, core: string): Canary => ({
  id,
  core,
  value: prefix + core,
  class: "secret",
  homes: [],
});
const key = canaryOf("key", "tk_", noise("key"));
const ssn = canaryOf("ssn", "", "912-34-5678");
const others = Array.from({ length: 30 }, (_, index) => canaryOf(`other${index}`, "", noise(String(index))));
const canaries = [key, ssn, ...others];
const mask = Mask.for(canaries);
const foundIn = (text: string) => Matcher.for(canaries).find(text).matches;

const as = (encoding: BufferEncoding) => (text: string) => Buffer.from(text).toString(encoding);
const bytesAs = (spell: (byte: number) => string, between: string) => (text: string) =>
  [...Buffer.from(text)].map(spell).join(between);
const ENCODINGS: Record<string, (text: string) => string> = {
  plain: (text) => text,
  base64: as("base64"),
  "wrapped base64": (text) => as("base64")(`A=1\nKEY=${text}\n`).replace(/.{16}/g, "$&\n"),
  "base64 twice": (text) => as("base64")(as("base64")(text)),
  hex: as("hex"),
  percent: bytesAs((byte) => `%${byte.toString(16)}`, ""),
  entities: bytesAs((byte) => `&#${byte};`, ""),
  escapes: bytesAs((byte) => `\\x${byte.toString(16)}`, ""),
  "byte values": bytesAs(String, ", "),
  spaces: (text) => [...text].join(" "),
  "upper case": (text) => text.toUpperCase(),
  reversed: (text) => [...text].reverse().join(""),
  rot13,
  "UTF-16": (text) => Buffer.from(text, "utf16le").toString("latin1"),
  gzip: (text) => gzipSync(`KEY=${text}`).toString("base64"),
};

test.each(Object.entries(ENCODINGS))("a canary as %s is masked, and the words around it stay", (_name, encode) => {
  for (const { id, value } of [key, ssn]) {
    const text = `Before this: ${encode(value)} (and after)`;
    if (id === "key") expect(foundIn(text)).toHaveLength(1);
    const masked = mask.text(`${text}\n${text}`);
    expect(foundIn(masked)).toEqual([]);
    if (id === "key") expect(masked).toMatch(/^(Before this: [\s\S]{0,30}••••[\s\S]{0,9} \(and after\)\n?){2}$/);
  }
});

test("a mask names the canary and its encoding, and a plain one keeps only its public prefix", () => {
  expect(mask.pieces(`a ${key.value} b ${as("base64")(key.value)} c`)).toEqual([
    "a ",
    ["key", "tk_••••"],
    " b ",
    ["key, as base64", "••••"],
    " c",
  ]);
});

test("an archive that an excerpt cuts short is masked too", () => {
  const packed = gzipSync([key.value, ...Array.from({ length: 60 }, (_, at) => noise(`x${at}`))].join("\n"));
  const [cut = ""] = excerpt(packed.toString("base64"), mask.finder, { lines: 12, lineLength: 400, cure: "" });
  expect(mask.text(cut)).toMatch(/^••••.{0,4}$/);
});

test("a text with very many encoded canaries is masked whole, and one with none is left alone", () => {
  expect(mask.text(others.map(({ value }) => as("hex")(value)).join(" and "))).toBe("••••");
  const harmless = `sha256 ${as("base64")(noise("harmless"))}`;
  expect(mask.pieces(harmless)).toEqual([harmless]);
});
