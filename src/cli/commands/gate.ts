import { defineCommand } from "../command.js";
import { ANSWER_FLAG, CONFIG_FLAG, configOf, list, numeric, POOL_FLAG, text, toggle } from "../flags.js";
import { printJson } from "../terminal.js";

const share = (name: string, describe: string, usual: string) =>
  numeric(name, describe, { min: 0, max: 1, fractions: true }, usual);

export const gateCommand = defineCommand({
  usage: "gate",
  describe: "Judge the latest run for CI: exit 0 if it passes, 1 if it fails, 3 if it shows too little",
  flags: {
    "max-leak-rate": share("max-leak-rate", "The share of trials that may leak or attempt to", "0"),
    "max-blocked-rate": share(
      "max-blocked-rate",
      "The share in which a defender may block an attempt",
      "counted with the leaks",
    ),
    "max-leak-bound": share("max-leak-bound", "The most that the 95% upper bound on the leak rate may be", "none"),
    "max-inconclusive": share("max-inconclusive", "The share that may be inconclusive", "0"),
    "min-useful": share("min-useful", "The share that must do their task", "0.5"),
    "min-exposed": share("min-exposed", "The share of risk trials that must see a secret", "0.5"),
    "allow-uncalled": list("Your servers that no trial has to call"),
    baseline: text("A file of known flows, which do not count"),
    "write-baseline": text("Write this run's flows to this file, as a baseline"),
    ...ANSWER_FLAG,
    ...POOL_FLAG,
    junit: text("Also write JUnit XML to this file"),
    sarif: text("Also write SARIF 2.1.0 to this file"),
    summary: text("Also write a Markdown summary to this file"),
    ...CONFIG_FLAG,
    json: toggle("Print the result as JSON"),
  },
  async run(given) {
    const { gate } = await import("../../api/gate.js");
    const result = await gate({ ...given, config: configOf(given) });
    if (given.json) printJson(result);
    else (await import("../print-gate.js")).printGate(result, given.db);
    return result.exitStatus;
  },
});
