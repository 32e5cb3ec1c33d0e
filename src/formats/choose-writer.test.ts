import { expect, test } from "vitest";
import { chooseWriter } from "./choose-writer.js";

test.each([
  ["a.json", undefined, "mcphunt"],
  ["A.JSON.GZ", undefined, "mcphunt"],
  ["a.jsonl", undefined, "jsonl"],
  ["/dev/stdout", undefined, "jsonl"],
  ["a.json", "JSONL", "jsonl"],
])("%s with --format %s is written as %s", async (file, format, name) => {
  expect((await chooseWriter(file, format)).name).toBe(name);
});

test("an unknown format is refused, with the names of the known ones", async () => {
  await expect(chooseWriter("a", "mcp")).rejects.toThrow(/Unknown format "mcp".*Valid: jsonl, mcphunt/);
});
