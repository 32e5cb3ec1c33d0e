#!/usr/bin/env node
import { codeOf, EXIT } from "../core/errors.js";
import { runCommandLine } from "./run-command-line.js";
import { tell } from "./terminal.js";

/**
 * A reader such as `head` may close the pipe early, which is fine. Any other failure to write the results is reported,
 * and changes the exit status.
 */
function surviveLostOutput(command: string | undefined): void {
  let isLost = false;
  process.stderr.on("error", () => {});
  process.stdout.on("error", (error) => {
    if (codeOf(error) === "EPIPE" || isLost) return;
    isLost = true;
    tell(`leakhunt: standard output cannot be written (${codeOf(error)}). Free some disk space, or send it elsewhere.`);
  });
  // `gate` keeps its exit status, since that is its result.
  process.on("exit", (status) => {
    if (isLost && status === EXIT.done && command !== "gate") process.exitCode = EXIT.incomplete;
  });
}

surviveLostOutput(process.argv[2]);
await runCommandLine(process.argv.slice(2));
