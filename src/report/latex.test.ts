import { expect, test } from "vitest";
import { column } from "../core/table.js";
import { toLatex } from "./latex.js";
import { toMacros } from "./latex-macros.js";

const tableOf = (names) => ({
  id: "A4",
  title: "Title",
  columns: [column("name", "Model", "text"), column("p", "p", "p"), column("interval", "CI", "points")],
  rows: names.map((name, index) => ({ name, p: 0, interval: index === 0 ? [-0.05, 0.1] : null })),
  notes: ["A note."],
});

test("a long table goes on under the same number and heads, with every row once and the notes last", () => {
  const names = Array.from({ length: 70 }, (_, index) => `row${index}`);
  const parts = toLatex(tableOf(names)).split("\\begin{table}").slice(1);
  const marks = ["Model & p & CI", "\\label", "(continued)", "Continued below", "A note."];
  expect(parts.map((part) => marks.map((mark) => Number(part.includes(mark))).join(""))).toEqual([
    "11010",
    "10110",
    "10101",
  ]);
  expect(parts.join().match(/row\d+/g)).toEqual(names);
});

test("macros have unique names of letters, and values that stay text", () => {
  const names = ["gpt-5.4", "m-1", "m_1", "模型", "型", "twin", "twin"];
  const lines = toMacros([tableOf(names)], { primary: "a_b%\\x" })
    .split("\n")
    .slice(1);
  const macros = new Map(lines.map((line) => /^\\newcommand\{\\([A-Za-z]+)\}\{(.*)\}$/.exec(line).slice(1)));
  expect(macros.size).toBe(1 + names.length * 4);
  expect(Object.fromEntries(macros)).toMatchObject({
    lhPrimary: "a\\_b\\%\\textbackslash{}x",
    lhAFourGptFiveFourP: "\\textless{}0.001",
    lhAFourGptFiveFourIntervalLow: "\\ensuremath{-}5.0",
  });
});
