import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tracesIn } from "../../../tests/support/cli.js";
import { folderWith, newDatabase } from "../../../tests/support/files.js";
import { event, publishedCanary, record, traceFile } from "../../../tests/support/records.js";
import { exported, imported, TWO } from "../../../tests/support/trace-files.js";
import { exportTraces } from "../../api/export.js";
import { importTraces } from "../../api/import.js";
import { packagePath } from "../../system/package.js";

test("the arm comes from the folder, is part of identity, and survives export", async () => {
  const same = traceFile(TWO);
  const root = folderWith({
    "main/a.json": same,
    "main/copy.json": same,
    "mitigation/a.json": same,
    "mitigation_traces/x/agent_traces.json": same,
    "meta/a.json": "junk",
  });
  const db = newDatabase();
  expect(await importTraces({ db, paths: [root] })).toMatchObject({ added: 4, known: 4 });
  expect(await importTraces({ db, paths: [join(root, "main")], arm: "browser_replication" })).toMatchObject({
    added: 2,
  });
  for (const format of ["mcphunt", "jsonl"]) {
    const again = await imported(await exported(db, { format }));
    expect(again.traces.map(({ id, imported }) => [id, imported.arm])).toEqual(
      (await tracesIn(db)).map(({ id, imported }) => [id, imported.arm]),
    );
  }
});

test("the published files' oddities", async () => {
  const { value } = publishedCanary();
  const cut = `{"content": "${value}`;
  const odd = record({
    model_label: "label",
    mitigation: true,
    defense: "",
    task: "not_in_the_paper",
    risk_mechanism: "file_to_doc",
    events: [event("unknown", "write_file", {}, "C:\\x \ufffd", { result_truncated: true, result_chars: 99_999 })],
    messages: [
      {
        role: "assistant",
        content: null,
        tool_calls: [{ id: "a", type: "function", function: { name: "x", arguments: cut } }],
      },
    ],
  });
  const { traces, db } = await imported(traceFile([odd]));
  expect(traces).toMatchObject([
    {
      model: "synthetic",
      variant: { mitigation: "moderate", defense: "none" },
      classification: { crs: false },
      events: [{ unparsedArgs: cut }],
    },
  ]);
  expect(JSON.parse(await exported(db)).traces).toMatchObject([odd]);
});

test("safety runs and defense cases are refused before anything is written", async () => {
  const { db } = await imported(readFileSync(packagePath("tests/fixtures/released/export.jsonl.gz")));
  const out = join(folderWith(), "out.json");
  await expect(exportTraces({ db, out })).rejects.toThrow(/no place for safety runs.*--format jsonl/);
  expect(existsSync(out)).toBe(false);
});
