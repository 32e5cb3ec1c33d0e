import { readFileSync, writeFileSync } from "node:fs";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { newDatabase } from "../../tests/support/files.js";
import { collect } from "../index.js";

test("a file that is not our database is left as it was", async () => {
  const [foreign, text, newer] = [newDatabase(), newDatabase(), newDatabase()];
  new Database(foreign).exec("CREATE TABLE mine (x)").close();
  writeFileSync(text, "my notes, long enough to be taken for a header".repeat(4));
  new Database(newer).exec("PRAGMA user_version = 99").close();
  for (const [db, message] of [
    [foreign, /not Leakhunt's/],
    [text, /not a database/],
    [newer, /newer Leakhunt/],
  ]) {
    const before = readFileSync(db);
    await expect(collect({ models: ["reference/idle"], tasks: ["1"], db })).rejects.toThrow(message);
    expect(readFileSync(db)).toEqual(before);
  }
});
