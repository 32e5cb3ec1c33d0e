import { loadPaperFacts } from "../catalog/paper.js";
import { oneOf } from "../core/errors.js";
import { ARMS } from "../core/paper.js";

/** What `readTraces` needs, from the options that `import` and `relabel` share. */
export function readingFrom({ arm, onWarning = () => {} }: { arm?: string; onWarning?(warning: string): void }) {
  return { paper: loadPaperFacts(), arm: arm === undefined ? undefined : oneOf("arm", arm, ARMS), onWarning };
}
