import { EXIT, UserError } from "../../core/errors.js";
import { defineCommand, positionals } from "../command.js";
import { numeric, toggle } from "../flags.js";
import { printJson, tell } from "../terminal.js";

export const kappaCommand = defineCommand({
  usage: "kappa [first] [second]",
  describe: "Cohen's kappa of two CSV sheets of CRS labels (task_id, your_crs_label)",
  flags: {
    seed: numeric("seed", "Seeds the interval's draws", { min: 0 }, "0"),
    "registry-check": toggle("Check the built-in tasks' CRS flags against the paper's registry and any sheets given"),
    json: toggle("Print the result as JSON"),
  },
  async run(given) {
    const { crsAgreement, crsRegistryCheck } = await import("../../api/kappa.js");
    const { printTables } = await import("../print-table.js");
    const sheets = [...positionals(given, "first"), ...positionals(given, "second")];
    const [first = "", second] = sheets;
    if (second === undefined && !given.registryCheck)
      throw new UserError("kappa needs two sheets. To check one against the built-in tasks, add --registry-check.");
    const agreement = second === undefined ? undefined : crsAgreement(first, second, given.seed);
    const check = given.registryCheck ? crsRegistryCheck(sheets, given.seed) : undefined;
    const registry = check && { matchesPaper: check.matchesPaper, rows: check.table.rows, notes: check.table.notes };
    if (given.json) printJson({ ...agreement?.rows[0], registry });
    else printTables([agreement, check?.table].filter((table) => table !== undefined));
    if (!check || check.matchesPaper) return EXIT.done;
    tell("The built-in tasks differ from the paper's registry, so their traces and the paper's cannot be compared.");
    return EXIT.failed;
  },
});
