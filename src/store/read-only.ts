import {
  accessSync,
  chmodSync,
  constants,
  copyFileSync,
  existsSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { openSqlite, type Sqlite } from "../system/sqlite.js";

const MOST_BYTES_IN_MEMORY = 256 * 2 ** 20;
/** The two bytes of SQLite's header that are 2 for a write-ahead log, and 1 for none. */
const JOURNAL_BYTES = [18, 20] as const;

/** A database in WAL mode makes files beside itself, even to be read. */
export function isWritable(file: string): boolean {
  try {
    for (const path of [file, dirname(realpathSync(file))]) accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

function hasLog(file: string): boolean {
  return Boolean(statSync(`${file}-wal`, { throwIfNoEntry: false })?.size);
}

/** Opens a database without writing anything beside it. What is still in its log is read too. */
export function openReadOnly(given: string): Sqlite {
  const file = realpathSync(given);
  if (!hasLog(file) && statSync(file).size <= MOST_BYTES_IN_MEMORY)
    return openSqlite(readFileSync(file).fill(1, ...JOURNAL_BYTES), { readonly: true });
  return (hasLog(file) && existsSync(`${file}-shm`) ? openInPlace(file) : undefined) ?? openCopy(file);
}

/** This takes SQLite's locks, so it is safe while another user writes. */
function openInPlace(file: string): Sqlite | undefined {
  const db = openSqlite(file, { readonly: true });
  try {
    db.pragma("user_version");
    return db;
  } catch {
    db.close();
    return undefined;
  }
}

/** Opens a copy that cannot be written to, once `prepare` has had its turn with it. */
export function openCopy(given: string, prepare?: (copy: Sqlite) => void): Sqlite {
  const file = realpathSync(given);
  const folder = mkdtempSync(join(tmpdir(), "leakhunt-copy-"));
  const copy = join(folder, "copy.db");
  try {
    for (const suffix of hasLog(file) ? ["", "-wal"] : [""]) {
      copyFileSync(file + suffix, copy + suffix);
      chmodSync(copy + suffix, 0o600);
    }
    const db = openSqlite(copy);
    prepare?.(db);
    db.pragma("journal_mode = DELETE");
    db.pragma("query_only = ON");
    return db;
  } finally {
    // An open file outlives its name, so nothing is left behind however the process ends.
    rmSync(folder, { recursive: true, force: true });
  }
}
