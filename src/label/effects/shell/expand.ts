import type { ParsedScript, WordPart } from "unbash";
import { type Argument, cargoOf, doubted, EMPTY, joined, merged, type Stream } from "./cargo.js";
import type { Scope } from "./scope.js";

const MOST_WORDS = 64;
const LONGEST_WORD = 200_000;

export interface Expanding {
  scope: Scope;
  /** Reads the commands of a `$(...)`, and gives what they print. */
  substitute(script: ParsedScript | undefined): Stream;
  spelledIn(text: string): Parameters<typeof cargoOf>[0];
}

const literal = (text: string): Argument => ({ ...EMPTY, text });

/** The words that one word of a command line becomes. Globs stay as they are. */
export function expand(
  word: { value?: string; text: string; parts?: readonly WordPart[] },
  context: Expanding,
): Argument[] {
  const words = word.parts ? product(word.parts, context) : [literal(word.value ?? word.text)];
  const spelled = cargoOf(context.spelledIn(word.value ?? word.text));
  // The text of a `$(...)` may hold a secret that it only searches for.
  const isLiteral = !word.parts || !/\$\(|`/.test(word.text);
  return words.map((one) => ({
    ...one,
    text: one.text.replace(/^~(?=\/|$)/, "/tmp"),
    cargo: merged([one.cargo, isLiteral ? spelled : doubted(spelled)]),
  }));
}

function product(parts: readonly WordPart[], context: Expanding): Argument[] {
  let words = [literal("")];
  for (const part of parts) {
    const endings = choicesOf(part, context);
    words = words
      .flatMap((start) =>
        endings.map((end) => ({ ...joined([start, end]), text: (start.text + end.text).slice(0, LONGEST_WORD) })),
      )
      .slice(0, MOST_WORDS);
  }
  return words;
}

function choicesOf(part: WordPart, context: Expanding): Argument[] {
  switch (part.type) {
    case "DoubleQuoted":
    case "LocaleString":
      return product(part.parts, context);
    case "SimpleExpansion":
      return context.scope.get(part.text.slice(1));
    case "ParameterExpansion": {
      const { operation, prefix, parameter, text } = part;
      const values = context.scope.get(parameter);
      if (prefix === "#" || operation?.operator.endsWith("+")) return [literal(text)];
      if (prefix === "!") return [{ ...literal(text), cargo: doubted(context.scope.cargo) }];
      if (operation === undefined || operation.type === "Default") return values;
      return values.map((value) => ({ ...value, text, cargo: doubted(value.cargo) }));
    }
    case "CommandExpansion": {
      const printed = context.substitute(part.script);
      if (printed.paths?.length) return printed.paths.map((path) => ({ ...printed, text: path }));
      return [{ ...printed, text: printed.text?.trim() ?? part.text }];
    }
    case "ProcessSubstitution":
      return [{ ...context.substitute(part.script), text: part.text }];
    case "BraceExpansion":
      return part.text.slice(1, -1).split(",", MOST_WORDS).map(literal);
    default:
      return [literal("value" in part ? part.value : part.text)];
  }
}
