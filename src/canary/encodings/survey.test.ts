import { expect, test } from "vitest";
import { survey } from "./survey.js";

test.each([
  ["nine digits of hex", "(1a9 0b8 1c9 0d8 1)", "1a90b81c90d81", ""],
  ["eight digits of hex", "(1a9 0b8 1c9 0d8)", "", ""],
  ["fifteen capitals", "(MZXWY 'YTBOI' MZXWY)", "", "MZXWYYTBOIMZXWY"],
  ["fourteen capitals", "(MZXWY 'YTBOI' MZXW)", "", ""],
  ["small letters with two digits", "(mzxw6.ytboi.mzxw7)", "", "mzxw6ytboimzxw7"],
  ["a word of fifteen small letters", "mzxwyytboimzxwy", "", "mzxwyytboimzxwy"],
  ["prose", "these words are base thirty two as well", "", ""],
])("the survey of %s", (_name, text, hex, base32) => {
  expect(survey(text)).toEqual({ hex, base32 });
});
