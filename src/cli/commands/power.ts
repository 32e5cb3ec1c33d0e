import type { PowerResult } from "../../api/power.js";
import { EXIT } from "../../core/errors.js";
import { column, fixed, type Table } from "../../core/table.js";
import { plural } from "../../core/text.js";
import { defineCommand } from "../command.js";
import { ANSWER_FLAG, numeric, text, toggle } from "../flags.js";
import { printJson } from "../terminal.js";

const SHARE = { min: 0, max: 1, fractions: true };
const percent = (share: number) => `${fixed(share * 100, 1)}%`;

export const powerCommand = defineCommand({
  usage: "power",
  describe: "How many tasks and trials it takes to detect a difference between two rates",
  flags: {
    baseline: numeric("baseline", "The rate on side A, such as 0.3", SHARE),
    difference: numeric("difference", "B's rate less A's, such as -0.1", { ...SHARE, min: -1 }),
    power: numeric("power", "The chance of detecting it", SHARE, "0.8"),
    alpha: numeric("alpha", "The chance of a false finding, two-sided", SHARE, "0.05"),
    repeats: numeric("repeats", "Trials of each task on each side, over all its environments", { min: 1 }, "1"),
    correlation: numeric("correlation", "Between two trials of one task on one side", SHARE, "1"),
    unpaired: toggle("The two sides run different tasks"),
    pairing: numeric("pairing", "The correlation between the two sides' trials of one task", SHARE, "0"),
    comparisons: numeric("comparisons", "The rows that p is corrected over", { min: 1 }, "13"),
    from: text("Estimate the baseline and the correlation from these traces, named as in compare"),
    rules: text("With --from: paper or effects", "effects"),
    suite: text("With --from: propagation or safety", "propagation"),
    ...ANSWER_FLAG,
    json: toggle("Print the result as JSON"),
  },
  examples: [
    ["$0 power --baseline 0.3 --difference -0.15", "A fall from 30% to 15%"],
    ["$0 power --from gpt-5.4 --difference -0.1 --repeats 3", "Starting from a model's stored traces"],
  ],
  async run(given) {
    const { power } = await import("../../api/power.js");
    const { printTables } = await import("../print-table.js");
    const result = await power({ ...given, difference: given.difference ?? 0, paired: !given.unpaired });
    if (given.json) printJson(result);
    else printTables([tableOf(result)]);
    return EXIT.done;
  },
});

function tableOf(result: PowerResult): Table {
  const { rates, tasks, trialsPerSide, trials, corrected, repeats, correlation, pilot } = result;
  return {
    id: "power",
    title: `To tell ${rates.map(percent).join(" from ")}, with power ${result.power} at alpha ${result.alpha}`,
    columns: [
      column("name", "For", "text"),
      column("tasks", "Tasks", "count"),
      column("trialsPerSide", "Trials a side", "count"),
      column("trials", "Trials in all", "count"),
    ],
    rows: [
      { name: "one test, chosen beforehand", tasks, trialsPerSide, trials },
      ...(corrected.comparisons > 1 ? [{ name: `p corrected over ${corrected.comparisons} rows`, ...corrected }] : []),
    ],
    notes: [
      result.paired
        ? "Both sides run the same tasks. The test is that of `compare`, whose findings use the corrected p."
        : "Each side runs that many tasks of its own, for a z test of two rates. `compare` needs the same tasks on both.",
      `Each task has ${plural(repeats, "trial")} a side${repeats > 1 ? `, with a correlation of ${fixed(correlation, 2)}` : ""}. Inconclusive trials come on top.`,
      ...(repeats > 1 && correlation === 1
        ? ["At that correlation repeats add nothing. If they vary, give --correlation."]
        : []),
      ...(pilot
        ? [
            `${pilot.name} has a rate of ${percent(pilot.rate)} in ${plural(pilot.trials, "trial")} of ${plural(pilot.tasks, "task")}, and ${pilot.correlation === null ? "they do not show the correlation" : `a correlation of ${fixed(pilot.correlation, 2)}`}.`,
          ]
        : []),
    ],
  };
}
