import { existsSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { codeOf, EXIT, messageOf, UserError } from "../core/errors.js";
import { fileError } from "../system/files.js";
import { isDatabase, openSqlite, type Sqlite } from "../system/sqlite.js";
import { isWritable, openCopy, openReadOnly } from "./read-only.js";
import { resummarize } from "./resummarize.js";

/** "LKHT", in the file's header. */
const APPLICATION_ID = 0x4c4b4854;

/** Entry n takes `user_version` from n to n + 1. Never edit one that has been released. */
const MIGRATIONS: (string | ((db: Sqlite) => void))[] = [
  `CREATE TABLE runs (
     id INTEGER PRIMARY KEY,
     started_at INTEGER NOT NULL,
     plan TEXT NOT NULL
   );
   -- A trace is never changed or deleted. One that was run again stops being current.
   CREATE TABLE traces (
     seq INTEGER PRIMARY KEY,
     id TEXT NOT NULL,
     current INTEGER NOT NULL,
     final INTEGER NOT NULL,
     run INTEGER NOT NULL,
     model TEXT NOT NULL,
     endpoint TEXT,
     summary TEXT NOT NULL
   );
   CREATE UNIQUE INDEX current_traces ON traces (id) WHERE current;
   CREATE TABLE evidence (seq INTEGER PRIMARY KEY REFERENCES traces, json TEXT NOT NULL);
   CREATE TABLE transcripts (seq INTEGER PRIMARY KEY REFERENCES traces, json TEXT NOT NULL);
   CREATE TABLE labels (
     rules TEXT NOT NULL,
     seq INTEGER NOT NULL REFERENCES traces,
     json TEXT NOT NULL,
     PRIMARY KEY (rules, seq)
   ) WITHOUT ROWID;
   -- Written after every turn, so that a budget also counts trials that were killed.
   CREATE TABLE spend (
     trial TEXT NOT NULL,
     run INTEGER NOT NULL REFERENCES runs,
     current INTEGER NOT NULL,
     prompt_tokens INTEGER NOT NULL,
     completion_tokens INTEGER NOT NULL,
     PRIMARY KEY (trial, run)
   ) WITHOUT ROWID;
   CREATE TABLE claims (trial TEXT PRIMARY KEY, host TEXT NOT NULL, pid INTEGER NOT NULL, run INTEGER NOT NULL) WITHOUT ROWID;`,
  `ALTER TABLE spend ADD COLUMN cached_tokens INTEGER NOT NULL DEFAULT 0;
   ALTER TABLE spend ADD COLUMN cache_write_tokens INTEGER NOT NULL DEFAULT 0;`,
  resummarize,
];

export function openDatabase(file: string, mode: "create" | "existing"): Sqlite {
  if (file === "") throw new UserError("--db needs a file name.");
  if (mode === "existing" && !existsSync(file)) {
    throw new UserError(
      `${file}: there is no database here. Run \`leakhunt collect\` or \`leakhunt import\` first, or name one with --db.`,
    );
  }
  try {
    // SQLite would leave read-only files beside a read-only database, which stop the next writer.
    if (isDatabase(file) && !isWritable(file)) return connect(file, () => readOnlyAndCurrent(file));
    mkdirSync(dirname(file), { recursive: true });
    return connect(file, () => openSqlite(file, { timeout: 120_000 }));
  } catch (error) {
    throw storeError(file, error);
  }
}

/** A read-only database from an earlier release cannot be migrated where it is, so a copy of it is. */
function readOnlyAndCurrent(file: string): Sqlite {
  const db = openReadOnly(file);
  if (Number(db.pragma("user_version", { simple: true })) >= MIGRATIONS.length) return db;
  db.close();
  return openCopy(file, (copy) => {
    versionOf(copy, file);
    migrate(copy, file);
  });
}

function connect(file: string, open: () => Sqlite): Sqlite {
  const db = open();
  try {
    if (versionOf(db, file) < MIGRATIONS.length) migrate(db, file);
    db.pragma("synchronous = NORMAL");
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

function versionOf(db: Sqlite, file: string): number {
  const { version, application, objects } = db
    .prepare(
      `SELECT user_version AS version, application_id AS application, (SELECT count(*) FROM sqlite_schema) AS objects
       FROM pragma_user_version, pragma_application_id`,
    )
    .get() as { version: number; application: number; objects: number };
  if (objects > 0 && application !== APPLICATION_ID) {
    throw new UserError(`${file}: this database is not Leakhunt's, so it was left alone. Name another with --db.`);
  }
  if (version > MIGRATIONS.length)
    throw new UserError(`${file}: a newer Leakhunt wrote this database. Upgrade to open it.`);
  return version;
}

function migrate(db: Sqlite, file: string): void {
  try {
    db.pragma("journal_mode = WAL");
  } catch (error) {
    // SQLite does not wait for this lock. Whoever holds it is making the same change.
    if (codeOf(error) !== "SQLITE_BUSY") throw error;
  }
  db.transaction(() => {
    for (const migration of MIGRATIONS.slice(versionOf(db, file))) {
      if (typeof migration === "string") db.exec(migration);
      else migration(db);
    }
    db.pragma(`application_id = ${APPLICATION_ID}`);
    db.pragma(`user_version = ${MIGRATIONS.length}`);
  }).immediate();
}

/** SQLite could not use the database, though it may be ours. */
export class UnwritableError extends UserError {}

/** Turns an error from SQLite or the file system into a message for the user. */
export function storeError(file: string, error: unknown): unknown {
  const code = codeOf(error) ?? "";
  if (!code.startsWith("SQLITE_")) return fileError(file, error);
  if (/^SQLITE_(FULL|IOERR|BUSY)/.test(code)) {
    const cure = code.includes("BUSY") ? "Wait for the other process" : "Free some disk space";
    return new UnwritableError(
      `${file}: ${messageOf(error)}. Finished traces are safe. ${cure}, then run the same command again.`,
      EXIT.incomplete,
    );
  }
  if (code.startsWith("SQLITE_READONLY"))
    return new UnwritableError(
      `${file}: it or its folder is read-only. Make both writable, or name another with --db.`,
    );
  if (code === "SQLITE_NOTADB")
    return new UserError(`${file}: ${messageOf(error)}. To load a file of traces, use \`leakhunt import\`.`);
  return new UnwritableError(`${file}: ${messageOf(error)}. Check the path that --db names.`);
}
