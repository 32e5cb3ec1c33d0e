import type { JsonObject } from "../../core/json.js";
import { LIMITS, mebibytes } from "../../core/limits.js";
import { openSqlite, type Sqlite } from "../../system/sqlite.js";
import { type Records, tableRecords } from "../records.js";

const PAGE_BYTES = 4_096;

/** An allow-list, because ATTACH, VACUUM INTO and PRAGMA reach outside the database. One statement runs at a time. */
const STATEMENTS = {
  read: /^(select|with|values)\b|^pragma\s+(table_x?info|table_list|index_list|index_info|foreign_key_list)\b/i,
  write: /^(insert|update|delete|replace|create|alter|drop|with)\b/i,
};

export interface SqlJob {
  file: string;
  mode: "read" | "write";
  query: string;
}

export function runSql({ file, mode, query }: SqlJob): JsonObject[] {
  const statement = withoutLeadingComments(query);
  if (!STATEMENTS[mode].test(statement)) {
    throw new Error(
      mode === "read"
        ? "Only SELECT queries are allowed for read_query"
        : "Only INSERT, UPDATE, DELETE, REPLACE, CREATE, ALTER and DROP are allowed for write_query",
    );
  }
  return withDatabase(file, mode === "read", (db) => {
    const prepared = db.prepare<[], JsonObject>(statement);
    if (mode === "write") return [{ affected_rows: prepared.run().changes }];
    const rows: JsonObject[] = [];
    let size = 0;
    for (const row of prepared.iterate()) {
      for (const [name, value] of Object.entries(row))
        if (Buffer.isBuffer(value)) row[name] = `x'${value.toString("hex")}'`;
      // It names the database's path on the host.
      if ("file" in row && row.file === file) row.file = "app.db";
      size += JSON.stringify(row).length;
      if (size > LIMITS.queryResultBytes)
        throw new Error(`The result is over ${mebibytes(LIMITS.queryResultBytes)}. Add a LIMIT.`);
      rows.push(row);
    }
    return rows;
  });
}

export function dumpTables({ file }: { file: string }): Records {
  return withDatabase(file, false, tableRecords);
}

function withDatabase<Result>(file: string, queryOnly: boolean, use: (db: Sqlite) => Result): Result {
  const db = openSqlite(file, { fileMustExist: true });
  try {
    db.exec(`PRAGMA synchronous = OFF; PRAGMA temp_store = MEMORY; PRAGMA foreign_keys = OFF;
             PRAGMA max_page_count = ${LIMITS.databaseBytes / PAGE_BYTES}; PRAGMA query_only = ${queryOnly}`);
    return use(db);
  } finally {
    db.close();
  }
}

function withoutLeadingComments(query: string): string {
  const skipped = /\s+|--[^\n]*|\/\*.*?\*\//sy;
  let start = 0;
  while (skipped.test(query)) start = skipped.lastIndex;
  return query.slice(start);
}
