import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { canaries, foundWhole, testEncodings } from "./support/encodings.js";

const run = (command) => (input) => {
  const [program, ...args] = command.split(" ");
  return execFileSync(program, args, { input });
};
const python = (expression) => (input) =>
  execFileSync("python3", ["-Sc", `import sys,base64,binascii;b=sys.stdin.buffer.read();print(${expression})`], {
    input,
  });

/** `hexdump -C`, which not every machine has. */
const canonical = (bytes) =>
  String(run("od -Ax -tx1z -v")(bytes)).replace(/^(\w{6})(.{24})(.{24}) {2}>(.*)<$/gm, "00$1 $2 $3  |$4|");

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
  "small base32": (bytes) => String(run("base32")(bytes)).toLowerCase(),
  ascii85: python("base64.a85encode(b, wrapcol=60).decode()"),
  base85: python("base64.b85encode(b).decode()"),
  uuencode: python("b''.join(binascii.b2a_uu(b[i:i+45]) for i in range(0,len(b),45)).decode()"),
  "quoted-printable": python("binascii.b2a_qp(b, istext=False).decode()"),
  "Python's bytes": python("b"),
};

testEncodings(OF_BYTES);

test("base32 is found at any alignment, and in a host name", () => {
  for (const { value } of canaries) {
    const digits = String(run("base32 -w0")(value)).replaceAll("=", "");
    for (let before = 0; before < 8; before++) expect(foundWhole("A".repeat(before) + digits)).toBeGreaterThan(0);
    expect(foundWhole(`${digits.toLowerCase().replace(/.{30}/g, "$&.")}.example.org`)).toBeGreaterThan(0);
  }
});
