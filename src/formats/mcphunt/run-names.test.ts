import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { tracesIn } from "../../../tests/support/cli.js";
import { databaseOf } from "../../../tests/support/imported.js";
import { record, riskTasks, traceFile } from "../../../tests/support/records.js";
import { exported, fileOf, imported } from "../../../tests/support/trace-files.js";
import { importTraces } from "../../api/import.js";
import { reproduce } from "../../api/reproduce.js";

const study = (isNamed) =>
  ["none", "detailed"].flatMap((level) =>
    riskTasks.slice(0, 6).map(({ id }, index) =>
      record({
        task: id,
        leaks: level === "none" && index < 4,
        mitigation_level: level,
        ...(isNamed && { model_label: `run_${level}` }),
      }),
    ),
  );

test("run names change no table, and are exported again", async () => {
  const [plain, named] = [
    await databaseOf({ mitigation: study(false) }),
    await databaseOf({ mitigation: study(true) }),
  ];
  const { tables } = await reproduce({ db: named });
  expect(tables).toEqual((await reproduce({ db: plain })).tables);
  expect(tables.find(({ id }) => id === "8").rows).toMatchObject([{ name: "synthetic", M0_n: 6, M3_n: 6 }]);
  expect(JSON.parse(await exported(named)).traces).toMatchObject(
    study(true).map(({ model, model_label }) => ({ model, model_label })),
  );
});

test("a record with only a run name is filed under that", async () => {
  expect((await imported(traceFile([record({ model: null, model_label: "run" })]))).traces[0].model).toBe("run");
});

test.each([1, 2])(
  "a database of layout %i that grouped by run names is corrected, and knows its file",
  async (layout) => {
    const file = traceFile(study(true));
    const { db, traces } = await imported(file);
    const { tables } = await reproduce({ db });
    // The first release gave this record this id.
    expect(traces[0].id).toBe("19a60ce1bda47c606a92");
    const old = new Database(db);
    old.exec(`UPDATE traces SET model = 'run_' || (summary ->> 'mitigation');
    UPDATE traces SET summary = json_set(summary, '$.model', model);
    UPDATE evidence SET json = json_set(json, '$.model', 'run_' || (json ->> '$.variant.mitigation'));
    PRAGMA user_version = ${layout}`);
    if (layout === 1) old.exec("ALTER TABLE spend DROP cached_tokens; ALTER TABLE spend DROP cache_write_tokens");
    old.close();
    expect((await reproduce({ db })).tables).toEqual(tables);
    expect(await tracesIn(db)).toEqual(traces);
    expect(await importTraces({ db, paths: [fileOf(file)] })).toMatchObject({ added: 0, known: 12 });
  },
);

test("so is a JSON Lines export of such a database", async () => {
  const { db } = await imported(traceFile(study(true)));
  const old = (await exported(db, { format: "jsonl" })).replaceAll(/^(.*?"model":)"synthetic"/gm, '$1"run_none"');
  expect(new Set((await imported(old, "t.jsonl")).traces.map(({ model }) => model))).toEqual(new Set(["synthetic"]));
});
