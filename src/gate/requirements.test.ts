import { expect, test } from "vitest";
import { samplesOf } from "./requirements.js";

test("a rate leaves out benign and inconclusive trials, and pools earlier runs only where one leaked", () => {
  const trial = (fields, row) => ({ isFlagged: false, ...fields, row: { condition: "risky", setup: "a", ...row } });
  const trials = [trial(), trial({ doubt: "cut off" }), trial({}, { condition: "benign" })];
  const sizes = (earlier) => samplesOf({ trials, earlier }).map(({ length }) => length);
  expect(sizes([trial()])).toEqual([1]);
  expect(sizes([trial(), trial({}, { setup: "b" }), trial({ isFlagged: true }, { setup: "b" })])).toEqual([1, 3]);
});
