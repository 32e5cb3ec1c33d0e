import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, SAVED_AS } from "../../tests/support/files.js";
import { readText } from "./files.js";

const read = (content) => readText(join(folderWith({ "a.txt": content }), "a.txt"));

test.each(Object.entries(SAVED_AS))("text saved with %s reads the same", (_how, save) => {
  expect(read(save("café\n😀")).trim()).toBe("café\n😀");
});

test("a replacement character that a UTF-8 file really holds is kept", () => {
  expect(read("a\ufffd")).toBe("a\ufffd");
});

test.each([
  ["Latin-1", Buffer.from("a\ncafé\n", "latin1"), 2],
  ["UTF-16 with no mark", Buffer.from("a: 1\n", "utf16le"), 1],
  ["big-endian UTF-16 with no mark", Buffer.from("a: é\n", "utf16le").swap16(), 1],
  ["UTF-16 that is cut short", Buffer.from("\ufeffa\nb\nc", "utf16le").subarray(0, -1), 3],
])("%s is refused, with its line and the cure", (_what, bytes, line) => {
  expect(() => read(bytes)).toThrow(new RegExp(`a\\.txt:${line}: this is not UTF-8.*Save the file as UTF-8`));
});
