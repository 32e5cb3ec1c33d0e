import { dirname, join } from "node:path";
import type { InitOptions, InitResult } from "../api/init.js";
import { groupBy } from "../core/collections.js";
import { PROJECT_FILE } from "../core/project.js";
import { plural } from "../core/text.js";
import { commandLine, print, tell } from "./terminal.js";

export function printInit(result: InitResult, { folder, source, from, refresh }: InitOptions): void {
  const file = join(folder ?? ".", PROJECT_FILE);
  const command = (...args: string[]) => commandLine([...args, ...(folder === undefined ? [] : ["--config", file])]);
  printServers(result, folder);
  for (const line of summarised(result.written)) print(`wrote ${line}`);
  if (!refresh) for (const line of summarised(result.kept)) print(`kept  ${line}`);
  for (const warning of result.warnings) tell(`Warning: ${warning}`);
  if (refresh) {
    print(`\nA new tool is a sink until you name it under \`reads\`. Next: ${command("check")}`);
    return;
  }
  if (from === undefined) {
    print(`\nNext: ${command("collect")}\nthen: ${command("gate")}`);
    print(
      "It starts with a scripted agent and no key. Name your model in leakhunt.yaml, and your servers in mcp.json.",
    );
  } else {
    print(`
No tool was called. Trials use stand-ins, which record each call and act on nothing.
To use a server itself, change its \`stand-in\` to \`real\` in ${file}.
Confirm the roles under \`reads\` there: a wrong read can hide a leak.

Next, see the roles, and let a careless scripted agent fail the gate:
  ${command("list", "tools")}
  ${command("collect", "--model", "reference/careless")}
  ${command("gate")}
Then name your own model in ${file}, and put your prompt in ${join(folder ?? ".", "system-prompt.md")}.`);
  }
  if (!source) print("For the workflow, set the repository's variable LEAKHUNT_SOURCE to Leakhunt's git URL.");
}

function printServers({ servers, unreached }: InitResult, folder = "."): void {
  for (const { name, reads, sinks, drift } of servers) {
    const roles = `${plural(reads, "read")} and ${plural(sinks, "sink")}`;
    print(
      `${name}: ${plural(reads + sinks, "tool")}, ${drift ? drift.join("; ") || "as saved" : `proposed as ${roles}`}`,
    );
  }
  for (const { name, fault } of unreached) tell(`${name} could not be listed. ${fault}`);
  if (unreached.length > 0) tell(`Once that is mended: ${commandLine(["init", folder, "--refresh"])}`);
  if (servers.length > 0) print("");
}

/** A server may have hundreds of tasks, so a folder of them takes one line. */
function summarised(files: string[]): string[] {
  const isGenerated = (file: string) => /tasks\/propagation\/[^/]+\/[^/]+$/.test(file);
  return [...groupBy(files, (file) => (isGenerated(file) ? dirname(file) : file))].flatMap(([name, same]) =>
    same.length > 1 ? [`${name}/ (${plural(same.length, "task")})`] : same,
  );
}
