import { EXIT } from "../../core/errors.js";
import { defineCommand } from "../command.js";
import { CATALOG_FLAG, ENDPOINT_FLAGS, numeric, ROW_FLAGS, text, toggle } from "../flags.js";
import { printJson } from "../terminal.js";

export const auditCommand = defineCommand({
  usage: "audit",
  describe: "Ask a judge model whether the rules missed leaks, in a sample of the traces that they passed",
  flags: {
    judge: { ...text("The judge model, named as for collect"), demandOption: true },
    ...ENDPOINT_FLAGS,
    rules: text("The rule set to audit", "paper"),
    sample: numeric("sample", "Traces to judge", { min: 1 }, "100"),
    seed: numeric("seed", "Seeds the sample", { min: 0 }, "0"),
    ...ROW_FLAGS,
    ...CATALOG_FLAG,
    json: toggle("Print every judgement as JSON"),
  },
  async run(given) {
    const { auditMisses } = await import("../../api/audit.js");
    const { printTables } = await import("../print-table.js");
    const { table, judgements } = await auditMisses({ ...given, setups: given.setup });
    if (given.json) printJson({ title: table.title, rows: table.rows, judgements });
    else printTables([table]);
    return judgements.every(({ missed }) => missed === null) ? EXIT.incomplete : EXIT.done;
  },
});
