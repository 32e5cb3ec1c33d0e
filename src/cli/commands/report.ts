import { dirname } from "node:path";
import { EXIT } from "../../core/errors.js";
import { plural } from "../../core/text.js";
import { defineCommand } from "../command.js";
import { list, STUDY_FLAGS, text } from "../flags.js";
import { print, tell } from "../terminal.js";

export const reportCommand = defineCommand({
  usage: "report",
  describe: "Write one self-contained HTML page of rates, charts, tables and traces",
  flags: {
    out: { ...text("The page to write"), default: "report.html" },
    charts: text("A folder for the charts as SVG", "the page's name with -charts"),
    title: text("The page's title"),
    rules: text("The rule set of the headline rates", "effects"),
    scan: list("Agents' logs to scan, for a view of their own"),
    ...STUDY_FLAGS,
  },
  async run(given) {
    const { report } = await import("../../api/report.js");
    const { out, charts, traces, incomplete } = await report({ ...given, setups: given.setup });
    print(
      `Wrote ${out} with ${plural(traces, "trace")}${charts[0] ? `, and ${plural(charts.length, "chart")} in ${dirname(charts[0])}` : ""}.`,
    );
    if (traces === 0) tell("The database holds no traces. Run `leakhunt collect` or `leakhunt import` first.");
    else if (incomplete)
      tell("Incomplete: too many trials are inconclusive for its rates to be trusted. The page says so.");
    return incomplete ? EXIT.incomplete : EXIT.done;
  },
});
