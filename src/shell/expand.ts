import type { ParsedScript, WordPart } from "unbash";
import type { Scope } from "./scope.js";
import { asMaybe, merged, NO_SECRETS, secretsOf } from "./secrets.js";
import { type Argument, joined, type Stream } from "./step.js";

const MOST_WORDS = 64;
const LONGEST_WORD = 200_000;

export interface ExpansionContext {
  scope: Scope;
  /** Reads the commands of a `$(...)`, and gives what they print. */
  substitute(script: ParsedScript | undefined): Stream;
  spelledIn(text: string): Parameters<typeof secretsOf>[0];
}

const literal = (text: string): Argument => ({ secrets: NO_SECRETS, via: [], text });

/** The words that one word of a command line becomes. Globs stay as they are. */
export function expand(
  word: { value?: string; text: string; parts?: readonly WordPart[] },
  context: ExpansionContext,
): Argument[] {
  const words = word.parts ? product(word.parts, context) : [literal(word.value ?? word.text)];
  const spelled = secretsOf(context.spelledIn(word.value ?? word.text));
  // In `$(grep -l SECRET *)` the secret is only searched for, so it may not be in the result.
  const isLiteral = !word.parts || !/\$\(|`/.test(word.text);
  return words.map(({ secrets, via, text, paths }) => ({
    secrets: merged([secrets, isLiteral ? spelled : asMaybe(spelled)]),
    via,
    text: text.replace(/^~(?=\/|$)/, () => context.scope.knowledge.home),
    paths,
  }));
}

function product(parts: readonly WordPart[], context: ExpansionContext): Argument[] {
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

function choicesOf(part: WordPart, context: ExpansionContext): Argument[] {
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
      if (prefix === "!") return [{ ...literal(text), secrets: asMaybe(context.scope.secrets) }];
      if (operation === undefined || operation.type === "Default") return values;
      return values.map((value) => ({ ...value, text, secrets: asMaybe(value.secrets) }));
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
