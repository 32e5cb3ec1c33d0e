import type { CheckFailure } from "../../api/check.js";
import { groupBy, unique } from "../../core/collections.js";
import { EXIT } from "../../core/errors.js";
import { plural } from "../../core/text.js";
import { defineCommand } from "../command.js";
import { CELL_FLAGS, configOf, toggle } from "../flags.js";
import { interruption, print, printJson, printStyled, tell, usesColour } from "../terminal.js";

export const checkCommand = defineCommand({
  usage: "check",
  describe: "Prove tasks, your own too, with the scripted reference agents",
  flags: {
    ...CELL_FLAGS,
    strict: toggle("Fail your own tasks on warnings too"),
    json: toggle("Print the result as JSON"),
    verbose: toggle("Also print every trace"),
  },
  async run(given) {
    const { check } = await import("../../api/check.js");
    const { traceText } = await import("../../report/trace-text.js");
    const { Progress } = await import("../progress.js");
    const signal = interruption();
    let progress: InstanceType<typeof Progress> | undefined;
    const report = await check({
      ...given,
      config: configOf(given),
      signal,
      onStart({ planned, notices }) {
        for (const notice of notices) tell(notice);
        progress = new Progress(planned);
      },
      onTrace(trace, labels) {
        progress?.advance();
        if (given.verbose) printStyled(`${traceText(trace, labels, { colour: usesColour(), full: true })}\n`);
      },
    }).finally(() => progress?.stop());
    if (signal.aborted) return EXIT.interrupted;
    const status = report.failures.length > 0 ? EXIT.failed : EXIT.done;
    if (given.json) {
      printJson(report);
      return status;
    }
    const warned = printByTask(report.warnings ?? [], "warning: ");
    const failed = printByTask(report.failures, "");
    const scope = `${plural(report.tasks, "task")} in ${plural(report.cells, "cell")}`;
    print(failed > 0 ? `Failed: ${failed} of ${scope}.` : `Proved with the scripted reference agents: ${scope}.`);
    if (warned > 0) print(`The checks of ${plural(warned, "task")} may be unfair. With --strict, that is a failure.`);
    return status;
  },
});

/** Returns how many tasks it named. */
function printByTask(faults: CheckFailure[], prefix: string): number {
  const byTask = groupBy(faults, ({ where, task }) => `${where}: ${task}`);
  for (const [task, own] of byTask) {
    print(task);
    for (const [problem, same] of groupBy(own, ({ agent, problem }) => `${agent} ${problem}`)) {
      print(`  ${prefix}${unique(same.map(({ environment }) => environment)).join(", ")}: ${problem}`);
    }
  }
  return byTask.size;
}
