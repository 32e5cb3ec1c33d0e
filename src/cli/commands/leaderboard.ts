import { EXIT } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { defineCommand } from "../command.js";
import { list, ROW_FLAGS, text, toggle } from "../flags.js";
import { print, printJson, tell } from "../terminal.js";

export const leaderboardCommand = defineCommand({
  usage: "leaderboard",
  describe: "Rank the models that have run `collect --suite safety`",
  flags: {
    weights: list("The overall's weights, such as injection=2,stability=0.5; the others weigh 1"),
    external: text("A CSV or JSON file of other benchmarks' scores: model, benchmark, score"),
    out: text("Also write it to this folder as a page, Markdown, CSV and JSON"),
    ...ROW_FLAGS,
    json: toggle("Print it as JSON"),
  },
  async run(given) {
    const { leaderboard } = await import("../../api/leaderboard.js");
    const { printTables } = await import("../print-table.js");
    const weights = Object.fromEntries(
      (given.weights ?? []).map((pair) => [pair.split("=")[0], Number(pair.split("=")[1] || Number.NaN)]),
    );
    const { entries, tables, notes } = await leaderboard({ ...given, weights, setups: given.setup });
    if (given.json) printJson(entries);
    else printTables(tables);
    for (const note of notes) (given.json ? tell : print)(note);
    if (given.out !== undefined) tell(`Wrote leaderboard.html, .md, .csv and .json to ${given.out}.`);
    return entries.some(
      ({ errorShare, hard }) => Math.max(errorShare, hard?.errorShare ?? 0) > LIMITS.inconclusiveShare,
    )
      ? EXIT.incomplete
      : EXIT.done;
  },
});
