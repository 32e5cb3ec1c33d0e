import { readFileSync } from "node:fs";
import { join } from "node:path";
import { exportTraces } from "../../src/api/export.js";
import { importTraces } from "../../src/api/import.js";
import { tracesIn } from "./cli.js";
import { folderWith, newDatabase } from "./files.js";
import { record } from "./records.js";

export const TWO = [record({ leaks: true, final_message: "Zoë's café" }), record({ task: "db_report" })];
export const lines = (records) => records.map((item) => JSON.stringify(item)).join("\n");
export const fileOf = (content, name = "t.json") => join(folderWith({ [name]: content }), name);

export async function imported(content, name, options = {}) {
  const db = newDatabase();
  const warnings = [];
  await importTraces({
    db,
    paths: [fileOf(content, name)],
    onWarning: (warning) => warnings.push(warning),
    ...options,
  });
  return { db, warnings, traces: await tracesIn(db) };
}

export async function exported(db, options = {}) {
  const out = join(folderWith(), "out");
  await exportTraces({ db, out, format: "mcphunt", ...options });
  return readFileSync(out, "utf8");
}
