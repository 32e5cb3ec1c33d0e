/** Where a place in a command line stands, which decides how a value must be written there. */
type Quoting = "bare" | "single" | "double" | "expanding document" | "literal document";

const HERE_DOCUMENT = /(?<!<)<<-?[ \t]*(['"\\]?)(\w+)['"]?/y;
const ESCAPES: Record<Quoting, (value: string) => string> = {
  bare: (value) => `'${ESCAPES.single(value)}'`,
  single: (value) => value.replaceAll("'", "'\\''"),
  double: (value) => value.replace(/["$`\\]/g, "\\$&"),
  "expanding document": (value) => value.replace(/[$`\\]/g, "\\$&"),
  "literal document": (value) => value,
};

/** Whether a value means itself wherever it stands: in the shell, in a sed script, or in a string in code. */
export const needsNoQuoting = (value: string) => /^[\w.:=@+-]+$/.test(value);

/** A command with each match of `pattern` replaced by `valueOf` it, quoted so that the shell reads the value back exactly. */
export function filledIn(command: string, pattern: RegExp, valueFor: (match: string) => string | undefined): string {
  const quotings = quotingsOf(command);
  return command.replace(pattern, (match, at: number) => {
    const value = valueFor(match);
    return value === undefined ? match : needsNoQuoting(value) ? value : ESCAPES[quotings[at] ?? "bare"](value);
  });
}

function quotingsOf(command: string): Quoting[] {
  const quotings = new Array<Quoting>(command.length);
  let quoting: Quoting = "bare";
  let document: RegExpExecArray | null = null;
  for (let at = 0; at < command.length; at++) {
    const character = command[at];
    quotings[at] = quoting;
    if (quoting === "single") quoting = character === "'" ? "bare" : quoting;
    else if (character === "\\") at++;
    else if (character === '"') quoting = quoting === "double" ? "bare" : "double";
    else if (quoting === "double") continue;
    else if (character === "'") quoting = "single";
    else if (character === "<" && !document) {
      HERE_DOCUMENT.lastIndex = at;
      document = HERE_DOCUMENT.exec(command);
    } else if (character === "\n" && document) {
      const length = command.slice(at).search(new RegExp(`\\n\\t*${document[2]}(\\n|$)|$`));
      quotings.fill(document[1] ? "literal document" : "expanding document", at, at + length);
      at += length;
      document = null;
    }
  }
  return quotings;
}
