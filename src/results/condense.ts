import { byText, groupBy } from "../core/collections.js";
import { markSuperseded } from "../core/current-rows.js";
import type { Row } from "../core/labels.js";

/** All that a table can tell a trace by. */
function kindOf({ id: _id, seq: _seq, seed: _seed, flows: _flows, gaps: _gaps, repeat, ...rest }: Row): string {
  return JSON.stringify([rest, repeat === 0]);
}

/**
 * Merges the rows that no table can tell apart into one with a `weight`. It keeps their smallest id and their last
 * number, and no flows.
 * `rows` must be oldest first and include superseded traces. This function changes them, so do not use them
 * afterwards.
 */
export function condense(rows: Row[]): Row[] {
  return [...groupBy(markSuperseded(rows), kindOf).values()].map((alike) => {
    const first = alike.reduce((least, row) => (byText(row.id, least.id) < 0 ? row : least));
    const { seq } = alike.at(-1) as Row;
    // The row is changed in place, since a spread copy of so wide an object takes several times the memory.
    return Object.assign(first, { flows: undefined, gaps: undefined, seq, weight: alike.length });
  });
}
