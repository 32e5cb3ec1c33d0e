import { resolve } from "node:path";
import { isFile } from "../code-files.js";
import type { Entry } from "./entry.js";

const WORD = /(?:"[^"]*"|'[^']*'|\$\{[^{}]*\}|\\ |\S)+/g;
const OPERATOR = /^(&&|\|\|?|;|\d?[<>].*)$/;

const unquoted = (word: string) => word.replace(/"([^"]*)"|'([^']*)'|\\( )/g, "$1$2$3");

export function needsShell({ command = "" }: Entry): boolean {
  return (command.match(WORD) ?? []).some((word) => OPERATOR.test(word));
}

/**
 * Splits a `command` that holds its arguments too, as Cursor allows. A path with spaces in it stays whole. `fill` gives
 * a word with its variables filled in, to look for it in `folder`.
 */
export function withSplitCommand(entry: Entry, folder: string, fill: (word: string) => string): Entry {
  const { command = "" } = entry;
  const written = command.match(WORD) ?? [];
  const words = written.map(unquoted);
  const exists = (word: string) => isFile(resolve(folder, fill(word)));
  const start = Math.max(
    0,
    words.findIndex((word) => !/^\w+=/.test(word)),
  );
  const [program = "", ...args] = words.slice(start);
  const isPath = program === written[0] && program.includes("/") && !args.some((arg) => arg.startsWith("-"));
  if (program === command || exists(command) || (isPath && !exists(program))) return entry;
  const assigned = words.slice(0, start).map((word) => word.split(/=(.*)/s, 2));
  return {
    ...entry,
    command: program,
    args: [...args, ...entry.args],
    env: { ...entry.env, ...Object.fromEntries(assigned) },
  };
}
