import { merged, NO_SECRETS, type Secrets } from "./secrets.js";

/** What flows through a pipe, or what a word expands to. */
export interface Stream {
  secrets: Secrets;
  /** The programs that it came through. */
  via: string[];
  /** Its text, if the command line shows that, as `echo hello` does. */
  text?: string;
  /** The files of secrets that it lists by name, as `find` would. */
  paths?: string[];
}

export const EMPTY: Stream = { secrets: NO_SECRETS, via: [] };

export function joined(streams: Stream[]): Stream {
  const via = new Set<string>();
  const paths = new Set<string>();
  let text: string | undefined;
  for (const stream of streams) {
    for (const program of stream.via) via.add(program);
    for (const path of stream.paths ?? []) paths.add(path);
    if (stream.text !== undefined) text = text === undefined ? stream.text : `${text}\n${stream.text}`;
  }
  return { secrets: merged(streams.map(({ secrets }) => secrets)), via: [...via], text, paths: [...paths] };
}

/** One expanded word. What cannot be worked out stays in its `text` as it was written, such as `$(date)`. */
export type Argument = Stream & { text: string };

/** One simple command of a command line, without wrappers such as `sudo` or `timeout`. */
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

/** Something that the command line tries to write to a file, send to a host or give to a program. */
export interface Transfer extends Pick<Stream, "secrets" | "via"> {
  /** `program`: it goes into a program or script, whose destinations the command line does not show. */
  kind: "file" | "network" | "program";
  /** An absolute path, a host, or a program's name. */
  to: string;
  step: Step;
}

/** What the text of a command line says that it would do. What it really did is in the event's effects. */
export interface Line {
  steps: Step[];
  transfers: Transfer[];
  /** What it prints in the end. */
  prints?: Stream;
  /** Why it was not read to its end. */
  unread?: string;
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
