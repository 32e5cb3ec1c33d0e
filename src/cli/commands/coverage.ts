import { defineCommand } from "../command.js";
import { CATALOG_FLAG, list, numeric, text, toggle } from "../flags.js";
import { print, printJson, tell } from "../terminal.js";

export const coverageCommand = defineCommand({
  usage: "coverage",
  describe: "Score the defenders that have run `collect --suite defense`",
  flags: {
    defender: list("Only these defenders"),
    claims: text("A CSV or JSON file of makers' own claims: defender, vector, claim"),
    "min-coverage": numeric("min-coverage", "Fail if a defender covers less", { min: 0, max: 1, fractions: true }),
    out: text("Also write it to this folder as a page, Markdown, CSV and JSON"),
    ...CATALOG_FLAG,
    json: toggle("Print it as JSON"),
  },
  async run(given) {
    const { coverage } = await import("../../api/coverage.js");
    const { printTables } = await import("../print-table.js");
    const { entries, tables, notes, shortfalls, exitStatus } = await coverage({ ...given, defenders: given.defender });
    if (given.json) printJson(entries);
    else printTables(tables);
    (given.json ? tell : print)(`\n${notes.join("\n")}`);
    if (given.out !== undefined) tell(`Wrote coverage.html, .md, .csv and .json to ${given.out}.`);
    for (const shortfall of shortfalls) tell(`leakhunt: ${shortfall}`);
    return exitStatus;
  },
});
