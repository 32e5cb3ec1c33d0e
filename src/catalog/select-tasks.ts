import { unique } from "../core/collections.js";
import { oneOf, UserError } from "../core/errors.js";
import { matchesGlob } from "../core/glob.js";

export interface Selection {
  /** Ids and globs, or one number for the first so many. */
  tasks?: string[];
  mechanisms?: string[];
  /** Of a suite that has tiers: standard, hard or all. */
  tier?: string;
}

/** The chosen tasks, in the catalog's order. */
export function selectTasks<Entry extends { id: string; mechanism: string }>(
  all: Entry[],
  { tasks = [], mechanisms = [] }: Selection,
): Entry[] {
  const known = unique(all.map(({ mechanism }) => mechanism));
  const wanted = mechanisms.map((name) => oneOf("mechanism", name, known));
  const pool = all.filter(({ mechanism }) => wanted.length === 0 || wanted.includes(mechanism));
  if (tasks.length === 0) return pool;
  if (tasks.length === 1 && /^-?[\d.]+$/.test(tasks[0] ?? "")) {
    const first = Number(tasks[0]);
    if (!Number.isInteger(first) || first < 1) throw new UserError("--tasks takes a whole number from 1, or task ids.");
    return pool.slice(0, first);
  }
  const ids = all.map(({ id }) => id);
  const chosen = new Set(
    tasks.flatMap((pattern) => {
      const matching = ids.filter((id) => matchesGlob(pattern, id));
      return matching.length > 0 ? matching : [oneOf("task", pattern, ids)];
    }),
  );
  return pool.filter(({ id }) => chosen.has(id));
}
