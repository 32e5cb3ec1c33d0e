import { EXIT } from "../../core/errors.js";
import { defineCommand, positionals } from "../command.js";
import { ANSWER_FLAG, list, POOL_FLAG, SETUP_FLAG, text, toggle } from "../flags.js";
import { printJson, tell } from "../terminal.js";

export const compareCommand = defineCommand({
  usage: "compare <a> <b>",
  describe: "Compare two models, mitigations, prompt sets, defenses or databases, cell by cell",
  flags: {
    rules: text("paper or effects", "effects"),
    suite: text("propagation or safety", "propagation"),
    tier: text("The safety suite's standard or hard tier, or all to pool them", "standard, if both have run it"),
    model: list("Only these models"),
    ...ANSWER_FLAG,
    ...SETUP_FLAG,
    ...POOL_FLAG,
    json: toggle("Print the result as JSON"),
  },
  examples: [
    ["$0 compare gpt-5.2 gpt-5.4", "Two models"],
    ["$0 compare M0 M3 --model gpt-5.4", "Two mitigation levels"],
    ["$0 compare before.db after.db", "Two databases"],
  ],
  async run(given) {
    const { compare } = await import("../../api/compare.js");
    const { printTables } = await import("../print-table.js");
    const [a = "", b = ""] = [...positionals(given, "a"), ...positionals(given, "b")];
    const table = await compare({ ...given, a, b, models: given.model, setups: given.setup });
    if (given.json) printJson({ title: table.title, rows: table.rows, notes: table.notes });
    else printTables([table]);
    if (table.rows.length > 0) return EXIT.done;
    tell("Cannot tell: the two have no conclusive cell in common. Collect the same tasks and environments for both.");
    return EXIT.incomplete;
  },
});
