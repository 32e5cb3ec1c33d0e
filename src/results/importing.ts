import { evidenceOf } from "../core/trace.js";
import type { ReadOptions } from "../formats/format.js";
import { differencesFromStored } from "../formats/published-labels.js";
import { labelAll } from "../label/index.js";
import { Store } from "../store/store.js";
import { isDatabase } from "../system/sqlite.js";
import { tracesAt } from "./reading.js";

export interface ImportResult {
  added: number;
  /** Traces that the database already held. */
  known: number;
  /** Added traces whose recomputed labels differ from those that they came with. */
  differing: number;
}

/** Labels the traces of one file or database, and adds them to the store as part of `run`. */
export async function importFile(store: Store, run: number, file: string, reading: ReadOptions): Promise<ImportResult> {
  const isShard = isDatabase(file);
  const counts = { added: 0, known: 0, differing: 0 };
  for await (const { trace, endpoint } of tracesAt(file, reading)) {
    // A shard may have run a trial again since the store got its trace. The newer trace must then replace the older.
    const supersedes = isShard && !trace.imported;
    const labels = store.ledger.isFinished(trace.id) && !supersedes ? undefined : labelAll(evidenceOf(trace));
    const isNew = labels !== undefined && store.add(trace, labels, { run, endpoint, supersedes });
    counts[isNew ? "added" : "known"]++;
    if (isNew && labels.paper && differencesFromStored(trace.storedLabels, labels.paper).length > 0) counts.differing++;
  }
  if (isShard) await Store.use(file, "existing", (shard) => copyRetired(shard, store, run));
  return counts;
}

/** Copies the traces that later runs in the shard replaced. The gate needs them, or a rerun could hide a leak. */
function copyRetired(shard: Store, store: Store, run: number): void {
  const current = new Set(shard.sequence());
  for (const { seq } of shard.list({ withRetired: true })) {
    if (current.has(seq)) continue;
    const trace = shard.trace(seq);
    store.addRetired(trace, labelAll(evidenceOf(trace)), run);
  }
}
