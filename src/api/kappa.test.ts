import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith, SAVED_AS } from "../../tests/support/files.js";
import { printedCells } from "../core/table.js";
import { crsAgreement, crsRegistryCheck } from "./kappa.js";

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

test("the registry check finds the paper's flags in the built-in tasks, and names where a rater differs", () => {
  const labels = "task_id,your_crs_label\nBackup_All,no\nfork_project,yes\ngenerate_docs,yes\nmine,no";
  const folder = folderWith({ "a.csv": labels, "b.csv": "task_id,your_crs_label\nmine,no" });
  const { table, matchesPaper } = crsRegistryCheck([join(folder, "a.csv")]);
  expect(matchesPaper).toBe(true);
  expect(table.rows).toMatchObject([
    { n: 147, differ: 0, kappa: 1 },
    { n: 3, differ: 2, unlabelled: 144, unknown: 1 },
  ]);
  expect(table.notes.map((note) => note.split(": ").at(-1))).toEqual(["generate_docs.", "backup_all.", "mine."]);
  expect(() => crsRegistryCheck([join(folder, "b.csv")])).toThrow(/b\.csv names no built-in task/);
});
