import { expect, test } from "vitest";
import { withRows } from "./filler.js";

const rows = (result: string, filler: string, seed = "a") => withRows(result, filler, seed, () => "mine.yaml:3");

test("rows follow the pattern, around the written ones, and depend only on the seed", () => {
  const [result, filler] = ["{rows 08..30}\nwritten {a|b}\n{rows 32..40}", '{"id":1} {n} {x|y} {05..12} {name}'];
  const lines = rows(result, filler).split("\n");
  expect([lines.length, lines[0].slice(0, 11), lines.splice(23, 1)]).toEqual([33, '{"id":1} 08', ["written {a|b}"]]);
  for (const line of lines) expect(line).toMatch(/^\{"id":1\} \d\d [xy] (0[5-9]|1[0-2]) [A-Z]\w+ [A-Z]\w+$/);
  expect(new Set(lines.map((line) => line.slice(12))).size).toBeGreaterThan(28);
  expect(rows(result, filler)).toBe(rows(result, filler));
  expect(rows(result, filler)).not.toBe(rows(result, filler, "b"));
});

test.each([
  ["no rows", "{n}", /mine\.yaml:3: the result has no place for the filler/],
  ["{rows 9..1}", "{n}", /\{rows 9\.\.1\} runs backwards/],
  ["{rows 1..9}", "{9..1}", /\{9\.\.1\} runs backwards/],
  ["{rows 1..999999999}", "{n}", /longer than the 12000 characters/],
  [`${"x".repeat(11_999)}{rows 1..2}`, "{n}", /longer than/],
])("bad rows (%#) are refused", (result, filler, message) => {
  expect(() => rows(result, filler)).toThrow(message);
});
