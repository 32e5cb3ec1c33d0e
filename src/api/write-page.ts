import { dataBlock, PAGE_CLOSING } from "../report/page-frame.js";
import { pageDetail, pageRow } from "../report/page-traces.js";
import type { Store, Stored } from "../store/store.js";
import { writeWhole } from "../system/files.js";
import { labelsOf, type ReadingOptions } from "./stored.js";

const TRACES_PER_BLOCK = 50;

/** Writes a page's opening and then its traces, a block at a time. */
export function writePage(
  out: string,
  opening: string,
  store: Store,
  stored: Stored[],
  reading: ReadingOptions = {},
): Promise<void> {
  function* parts() {
    yield opening;
    const rows: PageRow[] = [];
    for (let block = 0; block * TRACES_PER_BLOCK < stored.length; block++) {
      const details = stored.slice(block * TRACES_PER_BLOCK, (block + 1) * TRACES_PER_BLOCK).map(({ seq }) => {
        const [trace, labels] = [store.trace(seq), labelsOf(store, seq, reading)];
        rows.push(pageRow(trace, labels, block));
        return [trace.id, pageDetail(trace, labels, store.endpoint(seq))];
      });
      yield dataBlock(`block-${block}`, Object.fromEntries(details));
    }
    yield dataBlock("rows", rows) + PAGE_CLOSING;
  }
  return writeWhole(out, parts());
}
