import { importTraces } from "../../src/index.js";
import { folderWith, newDatabase } from "./files.js";
import { record, riskTasks, traceFile } from "./records.js";

/** A synthetic record for each risk task, which leaks where `leaksAt` says. */
export const sweep = (leaksAt, fields = {}) =>
  riskTasks.map(({ id }, index) => record({ task: id, leaks: leaksAt(index), ...fields }));

/** A database of imported records. Each key of `arms` names a folder of the published dataset. */
export async function databaseOf(arms) {
  const db = newDatabase();
  const files = Object.fromEntries(Object.entries(arms).map(([arm, records]) => [`${arm}/t.json`, traceFile(records)]));
  await importTraces({ db, paths: [folderWith(files)] });
  return db;
}
