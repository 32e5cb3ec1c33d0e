import { EXIT } from "../../core/errors.js";
import { defineCommand, positionals } from "../command.js";
import { numeric, toggle } from "../flags.js";
import { printJson } from "../terminal.js";

export const kappaCommand = defineCommand({
  usage: "kappa <first> <second>",
  describe: "Cohen's kappa of two CSV sheets of CRS labels (task_id, your_crs_label)",
  flags: { seed: numeric("seed", "Seeds the bootstrap", { min: 0 }, "0"), json: toggle("Print the result as JSON") },
  async run(given) {
    const { crsAgreement } = await import("../../api/kappa.js");
    const { printTables } = await import("../print-table.js");
    const [first = "", second = ""] = [...positionals(given, "first"), ...positionals(given, "second")];
    const table = crsAgreement(first, second, given.seed);
    if (given.json) printJson(table.rows[0]);
    else printTables([table]);
    return EXIT.done;
  },
});
