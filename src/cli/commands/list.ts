import { EXIT } from "../../core/errors.js";
import { defineCommand, positionals } from "../command.js";
import { CATALOG_FLAG, FILTER_FLAGS, list, text, toggle } from "../flags.js";
import { printJson } from "../terminal.js";

export const listCommand = defineCommand({
  usage: "list [what]",
  describe: "List tasks, scenarios, cases, environments, models, agents, defenders or traces",
  flags: {
    ...FILTER_FLAGS,
    mechanisms: list("Only the tasks of these mechanisms"),
    tier: text("Only the scenarios of this tier: standard or hard"),
    ...CATALOG_FLAG,
    json: toggle("Print the list as JSON"),
  },
  async run(given) {
    const { listing } = await import("../../api/list.js");
    const { printTables } = await import("../print-table.js");
    const [what] = positionals(given, "what");
    const kinds = what === undefined ? ["tasks", "environments", "models"] : [what];
    const tables = await Promise.all(kinds.map((kind) => listing(kind, { ...given, models: given.model })));
    if (!given.json) printTables(tables);
    else printJson(what === undefined ? Object.fromEntries(tables.map(({ id, rows }) => [id, rows])) : tables[0]?.rows);
    return EXIT.done;
  },
});
