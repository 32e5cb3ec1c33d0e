import { closeSync, openSync, readSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import Database from "better-sqlite3";
import { messageOf, UserError } from "../core/errors.js";
import { shellQuote } from "../core/text.js";

export type Sqlite = Database.Database;

export function openSqlite(source: string | Buffer, options?: Database.Options): Sqlite {
  try {
    return new Database(source, options);
  } catch (error) {
    if (!/bindings file|NODE_MODULE_VERSION|better_sqlite3\.node/.test(messageOf(error))) throw error;
    // `npm rebuild` would skip the script without failing, unless the project's `allowScripts` names the package.
    const folder = dirname(createRequire(import.meta.url).resolve("better-sqlite3/package.json"));
    throw new UserError(
      "better-sqlite3 has no native binding for this Node.js. This command downloads one, or else compiles one with " +
        `python3, make and a C++ compiler. Run: npm run install --prefix ${shellQuote(folder)}`,
    );
  }
}

export function isDatabase(file: string): boolean {
  const header = Buffer.alloc(16);
  try {
    if (!statSync(file).isFile()) return false;
    const descriptor = openSync(file, "r");
    try {
      readSync(descriptor, header, 0, header.length, 0);
    } finally {
      closeSync(descriptor);
    }
  } catch {
    return false;
  }
  return header.toString("latin1") === "SQLite format 3\0";
}
