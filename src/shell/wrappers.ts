import { posix } from "node:path";
import { type Argument, EMPTY, joined, type Stream } from "./step.js";

/** Programs that run another, each with the flags of its own that take a value. */
const WRAPPERS = new Map([
  ["sudo", /^-[ug]$/],
  ["doas", /^-u$/],
  ["env", /^-[uC]$/],
  ["timeout", /^-[sk]$/],
  ["nice", /^-n$/],
  ["xargs", /^-[IPLdns]$/],
  ...["time", "nohup", "setsid", "stdbuf", "command", "builtin", "exec"].map((name) => [name, /^-a$/] as const),
]);

export interface Unwrapped {
  /** The program that does the work, and its arguments. */
  words: Argument[];
  wrappers: string[];
  /** The `NAME=value` words that `env` and `sudo` take. */
  settings: Argument[];
  /** What `xargs -I` replaces with each of its inputs. */
  placeholder?: string;
}

/** Takes `sudo`, `timeout 5`, `xargs -n 1` and their like off the front of a command. */
export function unwrap(all: Argument[]): Unwrapped {
  const found: Unwrapped = { words: all, wrappers: [], settings: [] };
  for (;;) {
    const [first, ...rest] = found.words;
    const name = posix.basename(first?.text ?? "");
    const takesValue = WRAPPERS.get(name);
    const onlyAsks = name === "command" && /^-[vV]$/.test(rest[0]?.text ?? "");
    const start = rest.findIndex(
      ({ text }, index) => !/^(-|\w+=|\$\(|[\d.]+[smh]?$)/.test(text) && !takesValue?.test(rest[index - 1]?.text ?? ""),
    );
    if (!takesValue || onlyAsks || start < 0 || found.wrappers.length > 8) return found;
    const own = rest.slice(0, start);
    found.wrappers.push(name);
    found.settings.push(...own.filter(({ text }) => /^(\w+=|\$\()/.test(text)));
    found.placeholder ??= /(?:^| )-I ?(\S+)/.exec(own.map(({ text }) => text).join(" "))?.[1];
    found.words = rest.slice(start);
  }
}

/** The arguments that `xargs` or `find -exec` gives its program. */
export function withInputs(args: Argument[], input: Stream, placeholder?: string): Argument[] {
  const inputs = input.paths?.length ? input.paths.map((text) => ({ ...EMPTY, text })) : [{ ...input, text: "$input" }];
  if (placeholder === undefined) return [...args, ...inputs];
  return args.flatMap((arg) =>
    arg.text.includes(placeholder)
      ? inputs.map((one) => ({ ...joined([arg, one]), text: arg.text.replaceAll(placeholder, () => one.text) }))
      : [arg],
  );
}
