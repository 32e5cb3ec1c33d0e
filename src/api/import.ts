import { UserError } from "../core/errors.js";
import { traceFiles } from "../formats/trace-files.js";
import { type ImportResult, importFile } from "../results/importing.js";
import { readingFrom } from "../results/reading.js";
import { type DatabaseOption, noteAttempt } from "../results/stored.js";
import { mergedPlan } from "../store/merged-plan.js";
import { DEFAULT_DATABASE, Store } from "../store/store.js";
import { clearUnstored } from "../store/unstored.js";
import { isSameFile } from "../system/files.js";
import { isDatabase } from "../system/sqlite.js";

export type { ImportResult };

export interface ImportOptions extends DatabaseOption {
  /** Files and folders of traces in any known format, and other databases. */
  paths: string[];
  arm?: string;
  onFile?(file: string, counts: ImportResult): void;
  onWarning?(warning: string): void;
}

/** Imports and labels everything, or nothing at all. */
export async function importTraces(options: ImportOptions): Promise<ImportResult> {
  const { db = DEFAULT_DATABASE } = options;
  await noteAttempt(db);
  const reading = readingFrom(options);
  const files = traceFiles(options.paths);
  const databases = files.filter(isDatabase);
  if (databases.some((file) => isSameFile(file, db)))
    throw new UserError(`${db} cannot be imported into itself. Name another with --db.`);
  const plan = await mergedPlan(databases);
  const total = { added: 0, known: 0, differing: 0 };
  await Store.use(db, "create", (store) =>
    store.atomically(async () => {
      const run = store.ledger.startRun(plan);
      for (const file of files) {
        const counts = await importFile(store, run, file, reading);
        for (const key of ["added", "known", "differing"] as const) total[key] += counts[key];
        options.onFile?.(file, counts);
      }
    }),
  );
  clearUnstored(db);
  return total;
}
