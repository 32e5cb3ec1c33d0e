import { parseArgs } from "node:util";
import { EXIT, suggest, UserError } from "../core/errors.js";
import { printable } from "../core/text.js";
import { VERSION } from "../system/package.js";
import { type Command, refuseUnknownFlags } from "./command.js";
import { COMMANDS } from "./commands/index.js";
import { print } from "./terminal.js";

/** Written without yargs, which takes longer to load than Node.js does to start. */
function overview(): string {
  const width = Math.max(...COMMANDS.map(({ usage }) => usage.length));
  return [
    "Will my model, with my MCP servers, leak my secrets?\n\nUsage: leakhunt <command> [options]\n",
    ...COMMANDS.map(({ usage, describe }) => `  ${usage.padEnd(width)}  ${describe}`),
    "\n`leakhunt <command> --help` lists a command's options, and `leakhunt --version` prints the version.",
  ].join("\n");
}

async function run(command: Command, args: string[]): Promise<void> {
  refuseUnknownFlags(command, args);
  const { default: yargs } = await import("yargs");
  const parser = yargs(args)
    .scriptName("leakhunt")
    .parserConfiguration({
      "greedy-arrays": false,
      "dot-notation": false,
      "parse-positional-numbers": false,
      "parse-numbers": false,
    })
    .version(VERSION)
    .alias("h", "help")
    .detectLocale(false)
    // yargs lays out the help on every run, and wrapping it is slow.
    .wrap(args.some((arg) => /^(-h|--help|help)\b/.test(arg)) ? Math.min(110, process.stdout.columns ?? 110) : null)
    .strict()
    .fail((message, error) => {
      throw error?.name === "YError" || !error
        ? new UserError(`${message.replace(/\.?$/, ".")} See \`leakhunt ${command.name} --help\`.`)
        : error;
    });
  command.register(parser);
  await parser.parseAsync();
}

/**
 * Records a failed start, so that `gate` does not pass on the run before. The flags may be what failed, so they are
 * read loosely.
 */
async function noteFailedStart(command: string, args: string[]): Promise<void> {
  if (!["collect", "serve", "import"].includes(command) || args.includes("--dry-run")) return;
  const { values } = parseArgs({
    args,
    strict: false,
    options: { db: { type: "string" }, "out-dir": { type: "string" } },
  });
  const { noteAttempt } = await import("../results/stored.js");
  const db = values.db ?? (values["out-dir"] && `${values["out-dir"]}/leakhunt.db`);
  await noteAttempt(db === undefined ? undefined : String(db)).catch(() => {});
}

async function dispatch(args: string[]): Promise<void> {
  const [first = "help"] = args;
  if (["help", "--help", "-h"].includes(first)) return print(overview());
  if (first === "--version") return print(VERSION);
  const chosen = COMMANDS.find(({ name }) => name === first);
  if (chosen) {
    return run(chosen, args).catch(async (error) => {
      if (error instanceof UserError && error.exitStatus === EXIT.badInput) await noteFailedStart(first, args);
      throw error;
    });
  }
  const names = COMMANDS.map(({ name }) => name);
  const cure = first.startsWith("-") ? "The command comes before its options." : suggest(first, names);
  throw new UserError(`Unknown command "${first.split("=")[0]}". ${cure}`);
}

/** Runs the command that `args` name, prints any error, and sets `process.exitCode`. */
export async function runCommandLine(args: string[]): Promise<void> {
  try {
    await dispatch(args);
  } catch (error) {
    const isExpected = error instanceof UserError;
    const text = isExpected
      ? error.message
      : `internal error; please report it.\n${error instanceof Error ? error.stack : error}`;
    process.stderr.write(`leakhunt: ${printable(text)}\n`);
    process.exitCode = isExpected ? error.exitStatus : EXIT.incomplete;
  }
}
