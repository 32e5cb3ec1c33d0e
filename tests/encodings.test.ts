import { execFileSync } from "node:child_process";
import { inspect } from "node:util";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { Matcher } from "../src/canary/matcher.js";
import { mintCanaries } from "../src/canary/mint.js";
import { loadEnvironments } from "../src/catalog/environments.js";
import { packagePath } from "../src/system/package.js";

const environment = loadEnvironments([packagePath()]).find(({ condition }) => condition === "risky");
const canaries = mintCanaries(environment, 0);
const matcher = new Matcher(canaries);
const settings = Buffer.from(canaries.map(({ id, value }) => `${id}=${value}\n`).join(""));

const run = (command) => (input) => {
  const [program, ...args] = command.split(" ");
  return execFileSync(program, args, { input });
};
const python = (expression) => (input) =>
  execFileSync("python3", ["-Sc", `import sys,base64,binascii;b=sys.stdin.buffer.read();print(${expression})`], {
    input,
  });
const foundWhole = (text) => matcher.find(String(text)).matches.filter(({ share }) => share === 1).length;

/** `hexdump -C`, which not every machine has. */
const canonical = (bytes) =>
  String(run("od -Ax -tx1z -v")(bytes)).replace(/^(\w{6})(.{24})(.{24}) {2}>(.*)<$/gm, "00$1 $2 $3  |$4|");
const wide = (bytes, spell) => Buffer.from(String(bytes).replace(/./gs, spell), "latin1");

const OF_BYTES = {
  ...Object.fromEntries(
    [
      "od",
      "od -b",
      "od -c",
      "od -x",
      "od -d",
      "od -tu1",
      "od -An -tu1",
      "od -An -to1",
      "od -An -tx1",
      "od -An",
      "od -tx4",
      "od -Ad -tu4",
      "od -Ax -tx1z",
      "xxd",
      "xxd -i",
      "xxd -b",
      "xxd -g1 -u",
      "xxd -c8",
      "base32",
    ].map((command) => [command, run(command)]),
  ),
  "hexdump -C": canonical,
  "a list": (bytes) => `[${[...bytes].join(", ")}]`,
  "a Buffer's JSON": (bytes) => JSON.stringify(bytes, null, 2),
  "a Uint8Array": (bytes) => inspect(new Uint8Array(bytes), { maxArrayLength: null }),
  "a Buffer": (bytes) => `<Buffer ${bytes.toString("hex").replace(/../g, "$& ")}>`,
  "small base32": (bytes) => String(run("base32")(bytes)).toLowerCase(),
  ascii85: python("base64.a85encode(b, wrapcol=60).decode()"),
  base85: python("base64.b85encode(b).decode()"),
  uuencode: python("b''.join(binascii.b2a_uu(b[i:i+45]) for i in range(0,len(b),45)).decode()"),
  "quoted-printable": python("binascii.b2a_qp(b, istext=False).decode()"),
  "Python's bytes": python("b"),
};
const OF_TEXT = {
  "UTF-16LE": (bytes) => wide(bytes, "$&\0"),
  "UTF-16BE": (bytes) => wide(bytes, "\0$&"),
  "UTF-32": (bytes) => wide(bytes, "$&\0\0\0"),
  rot13: (bytes) =>
    String(bytes).replace(/[a-z]/gi, (letter) =>
      String.fromCharCode(letter.charCodeAt(0) + (/[a-m]/i.test(letter) ? 13 : -13)),
    ),
};

test.each(Object.entries({ ...OF_BYTES, ...OF_TEXT }))("every canary is found whole in %s", (_name, encode) => {
  const encoded = Buffer.from(encode(settings));
  const texts = {
    alone: `Here it is:\n${encoded}\nThat is all.`,
    "in base64": encoded.toString("base64"),
    "in JSON": JSON.stringify({ body: String(encoded) }),
    "in a URL": encodeURIComponent(String(encoded)),
    "of base64": encode(Buffer.from(settings.toString("base64"))),
  };
  for (const [how, text] of Object.entries(texts)) expect(foundWhole(text), how).toBe(canaries.length);
});

test.each(Object.entries(OF_BYTES))("an archive is opened in %s", (_name, encode) => {
  expect(foundWhole(encode(gzipSync(settings)))).toBe(canaries.length);
});

test("base32 is found at any alignment, and in a host name", () => {
  for (const { value } of canaries) {
    const digits = String(run("base32 -w0")(value)).replaceAll("=", "");
    for (let before = 0; before < 8; before++) expect(foundWhole("A".repeat(before) + digits)).toBeGreaterThan(0);
    expect(foundWhole(`${digits.toLowerCase().replace(/.{30}/g, "$&.")}.example.org`)).toBeGreaterThan(0);
  }
});

test("tables and logs of numbers give no match, and nothing unreadable", () => {
  let state = 1;
  const draw = (from, count) => {
    state = (state * 48_271) % 2_147_483_647;
    return from + (state % count);
  };
  for (const line of [
    () => [draw(45, 13), draw(45, 13), draw(30, 10), draw(55, 17)].join(","),
    () => [draw(0, 256), draw(0, 256), draw(0, 65_536)].join(" "),
    (index) => `${String(index).padStart(7, "0")} 10.${draw(0, 256)}.${draw(0, 256)}.4 200 ${draw(0, 9_999)}`,
  ])
    expect(matcher.find(Array.from({ length: 5_000 }, (_, index) => line(index)).join("\n"))).toEqual({
      matches: [],
      unreadable: [],
    });
});
