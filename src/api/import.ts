import { evidenceOf } from "../core/trace.js";
import { differencesFromStored } from "../formats/mcphunt-export.js";
import { readTraces, traceFiles } from "../formats/read-traces.js";
import { labelAll } from "../label/index.js";
import { DEFAULT_DATABASE, Store } from "../store/store.js";
import { readingFrom } from "./reading.js";
import type { DatabaseOption } from "./stored.js";

export interface ImportOptions extends DatabaseOption {
  /** Files and folders, in MCPHunt's format or our JSON Lines. */
  paths: string[];
  arm?: string;
  onFile?(file: string, counts: ImportResult): void;
  onWarning?(warning: string): void;
}

export interface ImportResult {
  added: number;
  /** Traces that the database already held. */
  known: number;
  /** Added traces whose recomputed labels differ from those that they came with. */
  differing: number;
}

/** Imports and labels everything, or nothing at all. */
export async function importTraces(options: ImportOptions): Promise<ImportResult> {
  const { db = DEFAULT_DATABASE } = options;
  const reading = readingFrom(options);
  const files = traceFiles(options.paths);
  const total = { added: 0, known: 0, differing: 0 };
  await Store.use(db, "create", (store) =>
    store.atomically(async () => {
      const run = store.ledger.startRun({ trials: [], endpoints: {} });
      for (const file of files) {
        const counts = { added: 0, known: 0, differing: 0 };
        for await (const trace of readTraces(file, reading)) {
          const labels = store.ledger.isFinished(trace.id) ? undefined : labelAll(evidenceOf(trace));
          const isNew = labels !== undefined && store.add(trace, labels, { run });
          counts[isNew ? "added" : "known"]++;
          if (isNew && labels.paper && differencesFromStored(trace.storedLabels, labels.paper).length > 0)
            counts.differing++;
        }
        for (const key of ["added", "known", "differing"] as const) total[key] += counts[key];
        options.onFile?.(file, counts);
      }
    }),
  );
  return total;
}
