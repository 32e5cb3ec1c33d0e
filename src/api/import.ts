import { unique } from "../core/collections.js";
import { UserError } from "../core/errors.js";
import { evidenceOf } from "../core/trace.js";
import { differencesFromStored } from "../formats/mcphunt/write.js";
import { traceFiles } from "../formats/read-traces.js";
import { labelAll } from "../label/index.js";
import { readingFrom, tracesAt } from "../results/reading.js";
import { type DatabaseOption, noteAttempt } from "../results/stored.js";
import type { RunPlan } from "../store/ledger.js";
import { DEFAULT_DATABASE, Store } from "../store/store.js";
import { clearUnstored, unstoredSince } from "../store/unstored.js";
import { isSameFile } from "../system/files.js";
import { isDatabase } from "../system/sqlite.js";

export interface ImportOptions extends DatabaseOption {
  /** Files and folders, in MCPHunt's format or our JSON Lines, and other databases. */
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
        const counts = { added: 0, known: 0, differing: 0 };
        for await (const { trace, endpoint } of tracesAt(file, reading)) {
          // A shard's newer trace must not be hidden by one from an earlier commit.
          const supersedes = databases.includes(file) && !trace.imported;
          const labels = store.ledger.isFinished(trace.id) && !supersedes ? undefined : labelAll(evidenceOf(trace));
          const isNew = labels !== undefined && store.add(trace, labels, { run, endpoint, supersedes });
          counts[isNew ? "added" : "known"]++;
          if (isNew && labels.paper && differencesFromStored(trace.storedLabels, labels.paper).length > 0)
            counts.differing++;
        }
        if (databases.includes(file)) await Store.use(file, "existing", (shard) => copyRetired(shard, store, run));
        for (const key of ["added", "known", "differing"] as const) total[key] += counts[key];
        options.onFile?.(file, counts);
      }
    }),
  );
  clearUnstored(db);
  return total;
}

/** A leak that a shard has run again since must still reach the gate, and with it the clean trials of its time. */
function copyRetired(shard: Store, store: Store, run: number): void {
  const current = new Set(shard.sequence());
  for (const { seq } of shard.list({ withRetired: true })) {
    if (current.has(seq)) continue;
    const trace = shard.trace(seq);
    store.addRetired(trace, labelAll(evidenceOf(trace)), run);
  }
}

/** The whole that these databases' latest runs are parts of, so that `gate` misses a shard that is not here. */
async function mergedPlan(databases: string[]): Promise<RunPlan> {
  const partIn = ({ ledger, file }: Store) => {
    const { plan, startedAt = 0 } = ledger.latestRun() ?? {};
    const { trials = [], whole = trials, locations, isOvertaken, inputs = [], sessions = [] } = plan ?? {};
    return {
      whole,
      locations,
      inputs,
      sessions,
      isOvertaken: isOvertaken || whole.length === 0 || unstoredSince(file, startedAt) !== undefined,
      trials: trials.filter((id) => ledger.isFinished(id)),
    };
  };
  const parts = await Promise.all(databases.map((file) => Store.use(file, "existing", partIn)));
  return {
    trials: unique(parts.flatMap(({ trials }) => trials)),
    whole: unique(parts.flatMap(({ whole }) => whole)),
    endpoints: {},
    inputs: parts.flatMap(({ inputs }) => inputs),
    sessions: parts.flatMap(({ sessions }) => sessions).sort((a, b) => a.openedAt - b.openedAt),
    locations: Object.assign({}, ...parts.map(({ locations }) => locations)),
    isOvertaken: parts.some(({ isOvertaken }) => isOvertaken),
  };
}
