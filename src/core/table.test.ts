import { expect, test } from "vitest";
import { fixed, printValue } from "./table.js";

test("exact ties round to the even digit, and a tiny p is never zero", () => {
  expect([1 / 16, 3 / 16, 3 / 2000, 1 / 2000].map((rate) => printValue(rate, "percent"))).toEqual([
    "6.2",
    "18.8",
    "0.2",
    "0.0",
  ]);
  expect([fixed(-0.04, 1), fixed(-6.25, 1)]).toEqual(["0.0", "-6.2"]);
  expect([0.0004, 0.0006, null].map((p) => printValue(p, "p"))).toEqual(["<0.001", "0.001", "n/a"]);
});
