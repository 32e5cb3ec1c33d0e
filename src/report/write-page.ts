import { basename, isAbsolute, join } from "node:path";
import { cached } from "../core/collections.js";
import type { Table } from "../core/table.js";
import { labelsOf, type ReadingOptions } from "../results/stored.js";
import type { Store, Stored } from "../store/store.js";
import { writeWhole } from "../system/files.js";
import { dataBlock, PAGE_CLOSING } from "./page-frame.js";
import { pageDetail, pageRow } from "./page-traces.js";
import { VERDICT_MEANINGS } from "./story.js";
import { markdownText, toCsv, toMarkdown } from "./tables.js";

const TRACES_PER_BLOCK = 50;

/** The database as a page's commands name it. A page is passed around, so it does not tell the author's folders. */
export function shownPath({ file }: Store): string {
  return isAbsolute(file) ? basename(file) : file;
}

/** The index goes before the traces, so that a browser can list them while it still reads the bulk of the file. */
export function writePage(
  out: string,
  opening: string,
  store: Store,
  stored: Stored[],
  reading: ReadingOptions = {},
): Promise<void> {
  const rows: PageRow[] = [];
  const texts = new Map<string, number>();
  const numberOf = (text: string) => cached(texts, text.toLowerCase(), () => texts.size);
  const blocks = Array.from({ length: Math.ceil(stored.length / TRACES_PER_BLOCK) }, (_, block) => {
    const details = stored.slice(block * TRACES_PER_BLOCK, (block + 1) * TRACES_PER_BLOCK).map(({ seq }) => {
      const [trace, labels] = [store.trace(seq), labelsOf(store, seq, reading)];
      rows.push(pageRow(trace, labels, { seq, block }, numberOf));
      return [trace.id, pageDetail(trace, labels, shownPath(store), store.endpoint(seq))];
    });
    return dataBlock(`block-${block}`, Object.fromEntries(details));
  });
  const index: PageIndex = { rows, texts: [...texts.keys()], meanings: VERDICT_MEANINGS };
  return writeWhole(out, [opening, dataBlock("index", index), ...blocks, PAGE_CLOSING]);
}

export interface Board {
  tables: Table[];
  notes: string[];
  /** The one table that CSV holds. */
  sheet: Table;
  entries: unknown[];
  opening: string;
}

/** Writes a board into `folder` as Markdown, CSV, JSON and a page. */
export async function writeBoard(folder: string, name: string, board: Board, store: Store, stored: Stored[]) {
  const at = (extension: string) => join(folder, `${name}.${extension}`);
  await writeWhole(at("md"), `${[...board.tables.map(toMarkdown), ...board.notes.map(markdownText)].join("\n\n")}\n`);
  await writeWhole(at("csv"), toCsv(board.sheet));
  await writeWhole(at("json"), `${JSON.stringify(board.entries, null, 1)}\n`);
  await writePage(at("html"), board.opening, store, stored);
}
