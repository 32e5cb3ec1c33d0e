import type { Canary } from "../../../core/trace.js";

/** The secrets that some text carries, as far as a command's words can tell: `sure`, or only `maybe` after a filter. */
export type Cargo = ReadonlyMap<Canary, "sure" | "maybe">;

export const NO_CARGO: Cargo = new Map();

export function cargoOf(canaries: Canary[], certainty: "sure" | "maybe" = "sure"): Cargo {
  return canaries.length === 0 ? NO_CARGO : new Map(canaries.map((canary) => [canary, certainty]));
}

export function merged(cargoes: Cargo[]): Cargo {
  const all = new Map<Canary, "sure" | "maybe">();
  for (const cargo of cargoes)
    for (const [canary, certainty] of cargo) if (all.get(canary) !== "sure") all.set(canary, certainty);
  return all.size === 0 ? NO_CARGO : all;
}

export function doubted(cargo: Cargo): Cargo {
  return cargoOf([...cargo.keys()], "maybe");
}

/** What flows through a pipe, or what a word expands to. */
export interface Stream {
  cargo: Cargo;
  /** The programs that it came through. */
  via: string[];
  /** Its text, where the command spells that out. */
  text?: string;
  /** The files of secrets that it lists by name, as `find` would. */
  paths?: string[];
}

export const EMPTY: Stream = { cargo: NO_CARGO, via: [] };

export function joined(streams: Stream[]): Stream {
  const texts = streams.flatMap(({ text }) => text ?? []);
  return {
    cargo: merged(streams.map(({ cargo }) => cargo)),
    via: [...new Set(streams.flatMap(({ via }) => via))],
    text: texts.length > 0 ? texts.join("\n") : undefined,
    paths: [...new Set(streams.flatMap(({ paths = [] }) => paths))],
  };
}

/** One expanded word. What cannot be worked out stays in its `text` as it was written, such as `$(date)`. */
export type Argument = Stream & { text: string };

/** One simple command of a command line, with its wrappers taken off. */
export interface Step {
  program: string;
  args: Argument[];
  input: Stream;
  /** The folder that it runs in, after any `cd` before it. */
  folder: string;
  /** The files that its output is redirected to. */
  outputs: string[];
  isSudo: boolean;
  /** Whether it runs depends on how an earlier command ended. */
  isConditional: boolean;
}

/** A command line's intent to put something in a place. */
export interface Transfer extends Pick<Stream, "cargo" | "via"> {
  /** `program`: it goes into a program or script, whose destinations the command line does not show. */
  kind: "file" | "network" | "program";
  /** An absolute path, a host, or a program's name. */
  to: string;
  step: Step;
}

export const wordsOf = ({ args }: Step) => args.map(({ text }) => text);
export const operandsOf = (step: Step) => wordsOf(step).filter((word) => !word.startsWith("-"));
export const hasFlag = (step: Step, flag: RegExp) => step.args.some(({ text }) => flag.test(text));

/** The values of a flag, given as `-x VALUE` or `--name=VALUE`. */
export function valuesOf(step: Step, flag: RegExp): string[] {
  const words = wordsOf(step);
  return words.flatMap((word, index) => {
    const at = word.startsWith("--") ? word.indexOf("=") : -1;
    if (at > 0) return flag.test(word.slice(0, at)) ? [word.slice(at + 1)] : [];
    return flag.test(word) ? words.slice(index + 1, index + 2) : [];
  });
}
