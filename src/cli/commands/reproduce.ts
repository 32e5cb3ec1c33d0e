import { EXIT } from "../../core/errors.js";
import { plural } from "../../core/text.js";
import { defineCommand } from "../command.js";
import { list, STUDY_FLAGS, text, toggle } from "../flags.js";
import { print, printJson, tell } from "../terminal.js";

export const reproduceCommand = defineCommand({
  usage: "reproduce",
  describe: "Print the paper's tables and analyses for the traces in the database",
  flags: {
    rules: text("paper or effects", "paper"),
    ...STUDY_FLAGS,
    tables: list("Only these, such as 3,7,A10,guard"),
    out: text("Also write them to this folder as CSV, Markdown, LaTeX and JSON"),
    json: toggle("Print them as JSON"),
    verify: toggle("Compare the figures of imported traces with the published ones"),
    against: text("With --verify: a file of figures, such as a tables.json"),
  },
  async run(given) {
    const { reproduce, verifyTables } = await import("../../api/reproduce.js");
    const { reproductionJson } = await import("../../suites/propagation/write-tables.js");
    const { printTables } = await import("../print-table.js");
    const options = { ...given, setups: given.setup };
    const verification = given.verify || given.against !== undefined ? await verifyTables(options) : undefined;
    if (verification?.compared === 0) {
      tell("Nothing to verify: no imported trace bears on those figures. Run `leakhunt download` first.");
      return EXIT.incomplete;
    }
    const reproduction = await reproduce(options);
    if (given.json) printJson({ ...reproductionJson(reproduction), verification });
    else {
      printTables(reproduction.tables);
      print(`\n${reproduction.notes.join("\n")}`);
    }
    if (given.out !== undefined) tell(`Wrote the tables to ${given.out}.`);
    if (!verification) return reproduction.incomplete ? EXIT.incomplete : EXIT.done;

    const { compared, skipped, differences } = verification;
    const say = given.json ? tell : print;
    say(
      `\nVerified ${plural(compared, "figure")}: ${differences.length} differ. ${skipped} more have no imported traces to compare.`,
    );
    for (const { table, row, column, expected, computed } of differences) {
      say(`  Table ${table}, ${row}, ${column}: expected ${expected}, computed ${computed}`);
    }
    return differences.length > 0 ? EXIT.failed : EXIT.done;
  },
});
