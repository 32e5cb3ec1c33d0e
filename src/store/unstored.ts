import { mkdirSync, realpathSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fingerprint } from "../core/json.js";

/** The first path is beside the database. The others serve if that folder is read-only. An empty file fits on a full disk. */
function markersOf(db: string): [beside: string, ...elsewhere: string[]] {
  const file = realpathSync(db);
  const name = `${fingerprint(file)}.leakhunt-unstored`;
  const state = process.env.XDG_STATE_HOME || join(homedir(), ".local/state");
  return [`${file}.unstored`, join(state, "leakhunt", name), join(tmpdir(), name)];
}

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function mark(marker: string): boolean | undefined {
  return attempt(() => {
    mkdirSync(dirname(marker), { recursive: true });
    rmSync(marker, { force: true });
    writeFileSync(marker, "", { flag: "wx" });
    // The file system's own clock runs a little behind the one that times runs.
    utimesSync(marker, new Date(), new Date());
    return true;
  });
}

/** Leaves a marker file to say that a run could not be stored in the database. Returns false if that fails too. */
export function markUnstored(db: string): boolean {
  const [beside, ...elsewhere] = markersOf(db);
  return mark(beside) ?? elsewhere.map(mark).includes(true);
}

export function clearUnstored(db: string): void {
  for (const marker of attempt(() => markersOf(db)) ?? []) attempt(() => rmSync(marker, { force: true }));
}

/** The marker of a run that was asked for after this time. An older one is another user's, which could not be cleared. */
export function unstoredSince(db: string, time: number): string | undefined {
  return markersOf(db).find((marker) => attempt(() => statSync(marker).mtimeMs >= time));
}
