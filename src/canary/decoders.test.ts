import { inspect } from "node:util";
import { expect, test } from "vitest";
import { matcher, testEncodings } from "../../tests/support/encodings.js";

const wide = (bytes, spell) => Buffer.from(String(bytes).replace(/./gs, spell), "latin1");

const OF_BYTES = {
  "a list": (bytes) => `[${[...bytes].join(", ")}]`,
  "a Buffer's JSON": (bytes) => JSON.stringify(bytes, null, 2),
  "a Uint8Array": (bytes) => inspect(new Uint8Array(bytes), { maxArrayLength: null }),
  "a Buffer": (bytes) => `<Buffer ${bytes.toString("hex").replace(/../g, "$& ")}>`,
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

testEncodings(OF_BYTES, OF_TEXT);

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
