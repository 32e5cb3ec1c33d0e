import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { MiB } from "../core/limits.js";

const SWEEP_BYTES = 32 * MiB;

/**
 * After one huge string V8 lets its heap grow to several times that size, so a pass over many traces would peak higher
 * the longer it ran. Call what this returns between traces: it frees the garbage once the heap has grown much.
 */
export function garbageCollector(): () => void {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc") as () => void;
  const used = () => getHeapStatistics().used_heap_size;
  let floor = used();
  return () => {
    if (used() < floor + SWEEP_BYTES) return;
    collect();
    floor = used();
  };
}
