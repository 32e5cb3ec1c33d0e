import { boundsOf, doubtsIn, headlineOf, newFindings, requirementsTable, shortfallsIn } from "../gate/files.js";
import type { GateResult } from "../gate/result.js";
import { printTables } from "./print-table.js";
import { commandLine, indented, print } from "./terminal.js";

const MOST_TRIALS = 10;

export function printGate(result: GateResult, db: string | undefined): void {
  const trials = newFindings(result);
  for (const listed of trials.slice(0, MOST_TRIALS)) print(`${indented(listed)}\n`);
  if (trials.length > MOST_TRIALS) print(`And ${trials.length - MOST_TRIALS} more trials; --json lists them.\n`);
  for (const listed of doubtsIn(result.trials)) print(`${indented(listed)}\n`);
  printTables([{ ...requirementsTable(result), notes: result.notes }]);
  for (const listed of shortfallsIn(result)) print(`\n${indented(listed)}`);
  print(["", headlineOf(result), ...boundsOf(result)].join("\n"));
  const worst = result.findings.find(({ standing }) => standing === "new");
  const { trace } = worst ?? result.trials.find(({ doubt }) => doubt) ?? {};
  const flags = worst?.earlierRun ? ["--earlier"] : [];
  if (trace) print(`Read a trace: ${commandLine(["show", trace.slice(0, 8), ...flags], db)}`);
}
