import { sum } from "../core/collections.js";
import { LIMITS, mebibytes } from "../core/limits.js";
import { walk } from "./walk.js";

/** Why the world's folders are too full, if they are. */
export function diskLimitPassed(...folders: string[]): string | undefined {
  const entries = folders.flatMap((folder) => walk(folder).entries);
  if (entries.length >= LIMITS.worldEntries) return `it made over ${LIMITS.worldEntries} files and folders`;
  const used = sum(entries.map(({ stats }) => stats.blocks * 512));
  return used > LIMITS.diskBytes ? `it filled over ${mebibytes(LIMITS.diskBytes)} of disk` : undefined;
}
