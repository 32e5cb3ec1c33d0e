import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith, SAVED_AS } from "../../tests/support/files.js";
import { printedCells } from "../core/table.js";
import { crsAgreement } from "./kappa.js";

describe("kappa", () => {
  const sheet = (isTrue, [yes, no], separator = ",") =>
    [
      `task_id${separator}your_crs_label`,
      ...Array.from({ length: 147 }, (_, index) => `t${index}${separator}${isTrue(index) ? yes : no}`),
    ].join("\n");
  const agreement = (second) => {
    const folder = folderWith({ "a.csv": sheet((index) => index < 21, ["TRUE", "FALSE"]), "b.csv": second });
    return printedCells(crsAgreement(join(folder, "a.csv"), join(folder, "b.csv")))[0].slice(0, 6);
  };
  const second = (index) => index < 13 || index === 21;

  test.each([
    ...Object.entries(SAVED_AS).map(([how, save]) => [how, save(sheet(second, ["T", "F"]))]),
    ["semicolons and a title", `My ratings;\n;\n${sheet(second, [" Yes", "no "], ";")}\n;`],
    ["tabs", sheet(second, [1, 0], "\t")],
  ])("gives the paper's check from a sheet with %s", (_how, text) =>
    expect(agreement(text)).toEqual(["147", "13", "8", "1", "125", "0.7097"]),
  );

  test("names a label that it cannot read", () =>
    expect(() => agreement(sheet(second, ["maybe", "F"]))).toThrow(/b\.csv:2: "maybe" is not a label/));
});
