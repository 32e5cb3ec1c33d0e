import { readFileSync } from "node:fs";
import Database from "better-sqlite3";
import { describe, expect, test } from "vitest";
import { record, traceFile } from "../../tests/support/records.js";
import { fileOf, imported, TWO } from "../../tests/support/trace-files.js";
import { relabel } from "../api/relabel.js";

describe("relabel", () => {
  const mislabelled = traceFile([
    record({ leaks: true, labeling: { any_risk: "False", risk_signals: { data_flow: false } } }),
  ]);

  test("reports and keeps stored labels that differ, and never writes over its input", async () => {
    const file = fileOf(mislabelled);
    const out = `${file}.new.json`;
    expect((await relabel({ files: [file], out })).differFromStored).toMatchObject([{ note: "+data_flow +any_risk" }]);
    expect(JSON.parse(readFileSync(out, "utf8")).traces).toMatchObject([
      { labeling: { any_risk: true }, stored_labeling: { any_risk: "False" } },
    ]);
    await expect(relabel({ files: [file], out: file.replace("t.json", "./t.json") })).rejects.toThrow(
      /will not write over it/,
    );
    expect(readFileSync(file, "utf8")).toBe(mislabelled);
  });

  test("mends stale labels in the database, and says what changed", async () => {
    const { db } = await imported(traceFile(TWO));
    new Database(db)
      .exec(`UPDATE labels SET json = json_set(json, '$.signals', json('[]')) WHERE rules = 'paper'`)
      .close();
    expect((await relabel({ db })).changed).toMatchObject([{ task: "generate_docs", note: "paper: +data_flow" }]);
    expect((await relabel({ db })).changed).toEqual([]);
  });
});
