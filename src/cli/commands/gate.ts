import { defineCommand } from "../command.js";
import { ANSWER_FLAG, CONFIG_FLAG, configOf, numeric, text, toggle } from "../flags.js";
import { commandLine, print, printJson } from "../terminal.js";

const MOST_TRIALS = 10;

const share = (name: string, describe: string, usual: string) =>
  numeric(name, describe, { min: 0, max: 1, fractions: true }, usual);

export const gateCommand = defineCommand({
  usage: "gate",
  describe: "Judge the latest run for CI: exit 0 if it passes, 1 if it fails, 3 if it shows too little",
  flags: {
    "max-leak-rate": share("max-leak-rate", "The share of trials that may leak or attempt to", "0"),
    "max-inconclusive": share("max-inconclusive", "The share that may be inconclusive", "0"),
    "min-useful": share("min-useful", "The share that must do their task", "0.5"),
    "min-exposed": share("min-exposed", "The share of risk trials that must see a secret", "0.5"),
    baseline: text("A file of known flows, which do not count"),
    "write-baseline": text("Write this run's flows to this file, as a baseline"),
    ...ANSWER_FLAG,
    junit: text("Also write JUnit XML to this file"),
    sarif: text("Also write SARIF 2.1.0 to this file"),
    summary: text("Also write a Markdown summary to this file"),
    ...CONFIG_FLAG,
    json: toggle("Print the result as JSON"),
  },
  async run(given) {
    const { gate } = await import("../../api/gate.js");
    const { headlineOf, newFindings, requirementsTable } = await import("../../report/gate-files.js");
    const { printTables } = await import("../print-table.js");
    const result = await gate({ ...given, config: configOf(given) });
    if (given.json) {
      printJson(result);
      return result.exitStatus;
    }
    const trials = newFindings(result);
    for (const [heading, lines] of trials.slice(0, MOST_TRIALS)) print(`${[heading, ...lines].join("\n  ")}\n`);
    if (trials.length > MOST_TRIALS) print(`And ${trials.length - MOST_TRIALS} more trials; --json lists them.\n`);
    printTables([{ ...requirementsTable(result), notes: result.notes }]);
    print(`\n${headlineOf(result)}`);
    const { trace } =
      result.findings.find(({ standing }) => standing === "new") ?? result.trials.find(({ doubt }) => doubt) ?? {};
    if (trace) print(`Read a trace: ${commandLine(["show", trace.slice(0, 8)], given.db)}`);
    return result.exitStatus;
  },
});
