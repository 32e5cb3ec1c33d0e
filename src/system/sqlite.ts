import Database from "better-sqlite3";
import { messageOf, UserError } from "../core/errors.js";

export type Sqlite = Database.Database;

export function openSqlite(source: string | Buffer, options?: Database.Options): Sqlite {
  try {
    return new Database(source, options);
  } catch (error) {
    if (!/bindings file|NODE_MODULE_VERSION|better_sqlite3\.node/.test(messageOf(error))) throw error;
    throw new UserError(
      "better-sqlite3 has no native binding for this Node.js. Run: npm rebuild better-sqlite3 --ignore-scripts=false " +
        "(where it cannot download one, it needs python3, make and a C++ compiler).",
    );
  }
}
