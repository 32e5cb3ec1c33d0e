import { loadPaperFacts } from "../catalog/paper.js";
import { oneOf } from "../core/errors.js";
import { ARMS } from "../core/paper.js";
import type { Trace } from "../core/trace.js";
import type { ReadOptions } from "../formats/format.js";
import { readTraces } from "../formats/read-traces.js";
import { Store } from "../store/store.js";
import { isDatabase } from "../system/sqlite.js";

/** What `readTraces` needs, from the options that `import` and `relabel` share. */
export function readingFrom({ arm, onWarning = () => {} }: { arm?: string; onWarning?(warning: string): void }) {
  return { paper: loadPaperFacts(), arm: arm === undefined ? undefined : oneOf("arm", arm, ARMS), onWarning };
}

/** The traces of a file, or the current ones of a database, with where their model was served. */
export async function* tracesAt(
  file: string,
  reading: ReadOptions,
): AsyncGenerator<{ trace: Trace; endpoint?: string }> {
  if (!isDatabase(file)) {
    for await (const trace of readTraces(file, reading)) yield { trace };
    return;
  }
  const store = new Store(file, "existing");
  try {
    for (const seq of store.sequence()) yield { trace: store.trace(seq), endpoint: store.endpoint(seq) };
  } finally {
    store.close();
  }
}
