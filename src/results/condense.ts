import { byText, groupBy } from "../core/collections.js";
import { markSuperseded } from "../core/current-rows.js";
import type { Row } from "../core/labels.js";

/** All that a table can tell a trace by. */
function kindOf({ id: _id, seq: _seq, seed: _seed, flows: _flows, gaps: _gaps, repeat, ...rest }: Row): string {
  return JSON.stringify([rest, repeat === 0]);
}

/**
 * One weighted row for each kind of trace, with the least of their ids, the last of their numbers, and no flows.
 * `rows` are oldest first, and hold every version of their cells. They are used up.
 */
export function condense(rows: Row[]): Row[] {
  return [...groupBy(markSuperseded(rows), kindOf).values()].map((alike) => {
    const first = alike.reduce((least, row) => (byText(row.id, least.id) < 0 ? row : least));
    const { seq } = alike.at(-1) as Row;
    // A spread copy of so wide an object takes several times the memory.
    return Object.assign(first, { flows: undefined, gaps: undefined, seq, weight: alike.length });
  });
}
