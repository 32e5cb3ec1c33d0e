import { expect, test } from "vitest";
import { View } from "./view.js";

test("packing removes the characters that \\s matches, and no others", () => {
  const everyUnit = Array.from({ length: 2 ** 16 }, (_, unit) => String.fromCharCode(unit)).join("");
  for (const text of ["", "a b", everyUnit, everyUnit.repeat(2)])
    expect(new View(text).packed === text.replace(/\s/g, "")).toBe(true);
});
