import type { ArgumentsCamelCase, Argv, InferredOptionTypes, Options } from "yargs";
import { suggest, UserError } from "../core/errors.js";

export interface Command {
  name: string;
  usage: string;
  describe: string;
  flags: string[];
  register(parser: Argv): void;
}

const DATABASE_FLAG = {
  db: {
    type: "string",
    requiresArg: true,
    describe: "The database of traces",
    defaultDescription: "traces/leakhunt.db",
  },
} as const;

export type Given<Flags extends Record<string, Options>> = ArgumentsCamelCase<
  InferredOptionTypes<Flags & typeof DATABASE_FLAG>
>;

interface Definition<Flags extends Record<string, Options>> {
  /** The name, then any positional arguments, as yargs spells them. */
  usage: string;
  describe: string;
  flags: Flags;
  examples?: [command: string, meaning: string][];
  /** Loads what it needs only now, so that --help stays quick. Resolves to the exit status. */
  run(given: Given<Flags>): Promise<number>;
}

export function defineCommand<const Flags extends Record<string, Options>>(definition: Definition<Flags>): Command {
  const flags: Record<string, Options> = { ...definition.flags, ...DATABASE_FLAG };
  return {
    name: definition.usage.split(" ")[0] ?? "",
    usage: definition.usage,
    describe: definition.describe,
    flags: Object.keys(flags),
    register(parser) {
      parser.command(
        definition.usage,
        definition.describe,
        (builder) => builder.options(flags).example(definition.examples ?? []),
        async (given) => {
          const repeated = Object.keys(flags).find((name) => !flags[name]?.array && Array.isArray(given[name]));
          if (repeated) throw new UserError(`--${repeated} is given more than once. Keep one.`);
          process.exitCode = await definition.run(given as Given<Flags>);
        },
      );
    },
  };
}

/** yargs would name the flag too, but not the nearest one. */
export function refuseUnknownFlags({ name, flags }: Command, args: string[]): void {
  const known = [...flags, "help", "version"];
  for (const arg of args.slice(0, args.includes("--") ? args.indexOf("--") : undefined)) {
    const flag = /^--([^=]+)/.exec(arg)?.[1];
    if (flag === undefined || known.includes(flag) || known.includes(flag.replace(/^no-/, ""))) continue;
    throw new UserError(
      `Unknown flag --${flag} for ${name}. ${suggest(
        `--${flag}`,
        known.map((valid) => `--${valid}`),
      )}`,
    );
  }
}

/** The values of a positional argument that `usage` declares. */
export function positionals(given: Record<string, unknown>, name: string): string[] {
  return [given[name] ?? []].flat().map(String);
}
