import { parentPort, workerData } from "node:worker_threads";
import type { RuleSet } from "../../core/labels.js";
import { Store } from "../../store/store.js";
import { heapKeeper } from "../../system/garbage.js";
import { labelStored } from "./label-stored.js";

const { file, ruleSets } = workerData as { file: string; ruleSets: RuleSet[] };
const store = new Store(file, "existing");
const keepHeap = heapKeeper();

// Each message is a batch of trace numbers, and null is the last.
parentPort?.on("message", (batch: number[] | null) => {
  if (batch === null) {
    store.close();
    parentPort?.close();
    return;
  }
  const relabelled = batch.map((seq) => {
    keepHeap();
    return labelStored(store, seq, ruleSets);
  });
  parentPort?.postMessage(relabelled);
});
