import { parentPort, workerData } from "node:worker_threads";
import type { RuleSet } from "../../core/labels.js";
import { Store } from "../../store/store.js";
import { batchLabeller } from "./label-stored.js";

const { file, ruleSets } = workerData as { file: string; ruleSets: RuleSet[] };
const store = new Store(file, "existing");
const labelBatch = batchLabeller(store, ruleSets);

// Each message is a batch of trace numbers, and null is the last.
parentPort?.on("message", (batch: number[] | null) => {
  if (batch === null) {
    store.close();
    parentPort?.close();
    return;
  }
  parentPort?.postMessage(labelBatch(batch));
});
