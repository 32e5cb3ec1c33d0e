import { EXIT } from "../../core/errors.js";
import { plural } from "../../core/text.js";
import { defineCommand, positionals } from "../command.js";
import { ANSWER_FLAG, FILTER_FLAGS, toggle } from "../flags.js";
import { commandLine, print, printJson, printStyled, tell, usesColour } from "../terminal.js";

export const showCommand = defineCommand({
  usage: "show [id]",
  describe: "Show one trace, by its id or its task's; by default the latest leak",
  flags: {
    ...FILTER_FLAGS,
    ...ANSWER_FLAG,
    earlier: toggle("Look among the traces that were run again too"),
    full: toggle("Show whole results and the system prompt"),
    json: toggle("Print the trace as JSON"),
  },
  async run(given) {
    const { findTrace } = await import("../../api/find-trace.js");
    const { traceText } = await import("../../report/trace-text.js");
    const { rerunArguments } = await import("../../report/rerun.js");
    const { trace, labels, others, endpoint } = await findTrace({
      ...given,
      models: given.model,
      id: positionals(given, "id")[0],
    });
    if (given.json) printJson({ ...trace, labels });
    else {
      printStyled(traceText(trace, labels, { colour: usesColour(), full: given.full ?? false, db: given.db }));
      print(`\nRun this trial again:\n  ${commandLine(rerunArguments(trace, endpoint))}`);
    }
    if (others > 0)
      tell(
        `\n${plural(others, "other trace")} also fit. Narrow with --model, --envs or --tasks, or see \`leakhunt list traces\`.`,
      );
    return EXIT.done;
  },
});
