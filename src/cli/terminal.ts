import { EXIT } from "../core/errors.js";
import { printable, shellQuote } from "../core/text.js";

/** Results go to stdout. */
export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

/** For text that was made printable before its colours were added. */
export function printStyled(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function usesColour(): boolean {
  return process.stdout.isTTY === true && process.stdout.hasColors();
}

export function printJson(value: unknown): void {
  process.stdout.write(`${printable(JSON.stringify(value, null, 2))}\n`);
}

/** Progress and warnings go to stderr. */
export function tell(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

export function indented([heading, lines]: [string, string[]]): string {
  return [heading, ...lines].join("\n  ");
}

/** A command line as the user would type it here: through npm if that is how they came. */
export function commandLine(args: string[], db?: string): string {
  const program =
    process.env.LEAKHUNT_LAUNCHER ?? (process.env.npm_command === "exec" ? "npx --no leakhunt" : "leakhunt");
  const database = db === undefined || db === "traces/leakhunt.db" ? [] : ["--db", db];
  return [program, ...[...args, ...database].map(shellQuote)].join(" ");
}

/** Aborts on the first Ctrl-C, so that work can wind down, and exits on a later one. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  let firstAt = 0;
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => {
      firstAt ||= Date.now();
      // npm passes on the very signal that the terminal has just sent us.
      if (Date.now() - firstAt > 500) process.exit(EXIT.interrupted);
      controller.abort();
    });
  }
  // A command that is running cannot be cut short from here. Exiting ends it.
  controller.signal.addEventListener("abort", () => setTimeout(() => process.exit(EXIT.interrupted), 5_000).unref());
  return controller.signal;
}
