import { catalogFolders } from "../catalog/folders.js";
import { oneOf, UserError } from "../core/errors.js";
import { column, type Table } from "../core/table.js";
import type { ListOptions } from "../results/lists.js";
import { LISTS } from "../results/lists.js";
import { SUITES } from "../suites/index.js";
import type { Suite } from "../suites/suite.js";

/** One kind of thing as a table: a suite's entries, or one of `LISTS`. */
export async function listing(what: string, options: ListOptions = {}): Promise<Table> {
  const suites: Suite[] = Object.values(SUITES);
  const kinds = [...suites.map(({ words }) => words.entries), ...Object.keys(LISTS)];
  const id = oneOf("list", what === "envs" ? "environments" : what, kinds);
  const suite = suites.find(({ words }) => words.entries === id);
  if (options.tier !== undefined && !suite?.hasTiers)
    throw new UserError(`Only scenarios have tiers. Drop --tier to list ${id}.`);
  const other = LISTS[id] as (typeof LISTS)[string];
  const { shown, rows } = suite
    ? suite.read({ folders: catalogFolders(options.catalog ?? []) }).list(options)
    : { shown: other.shown, rows: await other.rows(options) };
  return { id, title: `${rows.length} ${id}`, columns: shown.map((key) => column(key, key, "text")), rows, notes: [] };
}
