import { expect, test } from "vitest";
import { sample } from "./resampling.js";

test("a sample is seeded, and takes no item twice", () => {
  expect(sample([1, 2, 3, 4, 5, 6, 7, 8], 3, 1)).toEqual(sample([1, 2, 3, 4, 5, 6, 7, 8], 3, 1));
  expect(sample([1, 2, 3], 9, 1).sort()).toEqual([1, 2, 3]);
});
