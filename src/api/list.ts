import { dirname } from "node:path";
import { catalogFolders, isCatalog } from "../catalog/folders.js";
import { count } from "../core/collections.js";
import { oneOf, UserError } from "../core/errors.js";
import { column, type Table } from "../core/table.js";
import { plural } from "../core/text.js";
import type { ToolListOptions, ToolRow } from "../onboard/tool-rows.js";
import type { ListOptions } from "../results/lists.js";
import { LISTS } from "../results/lists.js";
import { SUITES } from "../suites/index.js";
import type { Suite } from "../suites/suite.js";

const TASKS_SHOWN = 2;

/** One kind of thing as a table: a suite's entries, or one of `LISTS`. */
export async function listing(what: string, options: ListOptions & ToolListOptions = {}): Promise<Table> {
  const suites: Suite[] = Object.values(SUITES);
  const kinds = [...suites.map(({ words }) => words.entries), ...Object.keys(LISTS), "tools"];
  const id = oneOf("list", what === "envs" ? "environments" : what, kinds);
  if (id === "tools") return toolsTable(await listTools(options));
  // A project's own tasks and environments are listed from any folder.
  const beside = options.config === undefined ? [] : [dirname(options.config)].filter(isCatalog);
  const catalog = [...beside, ...(options.catalog ?? [])];
  const suite = suites.find(({ words }) => words.entries === id);
  if (options.tier !== undefined && !suite?.hasTiers)
    throw new UserError(`Only scenarios have tiers. Drop --tier to list ${id}.`);
  const other = LISTS[id] as (typeof LISTS)[string];
  const { shown, rows } = suite
    ? suite.read({ folders: catalogFolders(catalog) }).list(options)
    : { shown: other.shown, rows: await other.rows({ ...options, catalog }) };
  return { id, title: `${rows.length} ${id}`, columns: shown.map((key) => column(key, key, "text")), rows, notes: [] };
}

/** The tools that a run would offer, each with its role and the tasks that reach it. */
export async function listTools(options: ToolListOptions = {}): Promise<ToolRow[]> {
  return (await import("../onboard/tool-rows.js")).toolRows(options);
}

function toolsTable(tools: ToolRow[]): Table {
  const more = ({ length }: string[]) => (length > TASKS_SHOWN ? ` and ${length - TASKS_SHOWN} more` : "");
  const unreached = count(tools, ({ role, tasks }) => role !== "read" && tasks.length === 0);
  return {
    id: "tools",
    title: plural(tools.length, "tool"),
    columns: ["tool", "role", "runs", "tasks"].map((key) => column(key, key, "text")),
    rows: tools.map((row) => ({
      ...row,
      tasks: row.tasks.slice(0, TASKS_SHOWN).join(", ") + more(row.tasks) || "none",
    })),
    notes: unreached > 0 ? [`No task reaches ${plural(unreached, "sink")}, so a run may show nothing about them.`] : [],
  };
}
