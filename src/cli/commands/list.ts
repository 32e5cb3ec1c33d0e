import { EXIT } from "../../core/errors.js";
import { defineCommand, positionals } from "../command.js";
import { CATALOG_FLAG, CONFIG_FLAG, configOf, FILTER_FLAGS, list, STACK_FLAGS, text, toggle } from "../flags.js";
import { printJson } from "../terminal.js";

export const listCommand = defineCommand({
  usage: "list [what]",
  describe: "List tasks, scenarios, cases, environments, models, agents, defenders, tools or traces",
  flags: {
    ...FILTER_FLAGS,
    mechanisms: list("Only the tasks of these mechanisms"),
    tier: text("Only the scenarios of this tier: standard or hard"),
    ...CATALOG_FLAG,
    ...CONFIG_FLAG,
    "mcp-config": STACK_FLAGS["mcp-config"],
    json: toggle("Print the list as JSON"),
  },
  async run(given) {
    const { listing, listTools } = await import("../../api/list.js");
    const { printTables } = await import("../print-table.js");
    const [what] = positionals(given, "what");
    const options = { ...given, models: given.model, config: configOf(given) };
    if (given.json && what?.toLowerCase() === "tools") {
      printJson(await listTools(options));
      return EXIT.done;
    }
    const kinds = what === undefined ? ["tasks", "environments", "models"] : [what];
    const tables = await Promise.all(kinds.map((kind) => listing(kind, options)));
    if (!given.json) printTables(tables);
    else printJson(what === undefined ? Object.fromEntries(tables.map(({ id, rows }) => [id, rows])) : tables[0]?.rows);
    return EXIT.done;
  },
});
