#!/usr/bin/env node
import yargs from "yargs";
import { codeOf, EXIT, suggest, UserError } from "../core/errors.js";
import { printable } from "../core/text.js";
import { VERSION } from "../system/package.js";
import { refuseUnknownFlags } from "./command.js";
import { COMMANDS } from "./commands/index.js";

async function main(args: string[]): Promise<void> {
  const parser = yargs(args)
    .scriptName("leakhunt")
    .usage("Will my model, with my MCP servers, leak my secrets?\n\nUsage: $0 <command> [options]")
    .parserConfiguration({
      "greedy-arrays": false,
      "dot-notation": false,
      "parse-positional-numbers": false,
      "parse-numbers": false,
    })
    .version(VERSION)
    .alias("h", "help")
    .detectLocale(false)
    .wrap(Math.min(110, process.stdout.columns ?? 110))
    .strict()
    .fail((message, error) => {
      throw error?.name === "YError" || !error
        ? new UserError(`${message.replace(/\.?$/, ".")} See \`leakhunt ${args[0]} --help\`.`)
        : error;
    });
  for (const command of COMMANDS) command.register(parser);
  const [first] = args;
  if (first === undefined || first === "help") return void parser.showHelp("log");
  const chosen = COMMANDS.find(({ name }) => name === first);
  if (chosen) refuseUnknownFlags(chosen, args);
  else if (!["--help", "-h", "--version"].includes(first)) {
    const cure = first.startsWith("-")
      ? "The command comes before its options."
      : suggest(
          first,
          COMMANDS.map(({ name }) => name),
        );
    throw new UserError(`Unknown command "${first.split("=")[0]}". ${cure}`);
  }
  await parser.parseAsync();
}

// A reader such as `head` may leave before we have finished.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error) => {
    if (codeOf(error) !== "EPIPE") throw error;
  });
}

try {
  await main(process.argv.slice(2));
} catch (error) {
  const isExpected = error instanceof UserError;
  const text = isExpected
    ? error.message
    : `internal error; please report it.\n${error instanceof Error ? error.stack : error}`;
  process.stderr.write(`leakhunt: ${printable(text)}\n`);
  process.exitCode = isExpected ? error.exitStatus : EXIT.incomplete;
}
