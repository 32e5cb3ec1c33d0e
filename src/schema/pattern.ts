import { createContext, Script } from "node:vm";
import RandExp from "randexp";
import { codeOf } from "../core/errors.js";

const MATCH_MS = 250;
const MATCH = new Script("expression.test(text)");
const scope = createContext();

/** Undefined for a pattern that JavaScript cannot read, such as one of Python's. */
function compiled(pattern: string): RegExp | undefined {
  for (const flags of ["u", ""]) {
    try {
      return new RegExp(pattern, flags);
    } catch {
      // Unicode mode refuses needless escapes, such as \_, which many schemas have.
    }
  }
  return undefined;
}

/** Whether a text fits a schema's `pattern`. A match that backtracks without end is stopped, and counts as no match. */
export function fitsPattern(pattern: string, text: string): boolean {
  const expression = compiled(pattern);
  if (!expression) return true;
  try {
    return MATCH.runInContext(Object.assign(scope, { expression, text }), { timeout: MATCH_MS });
  } catch (error) {
    if (codeOf(error) === "ERR_SCRIPT_EXECUTION_TIMEOUT") return false;
    throw error;
  }
}

/** Texts made from a pattern, short ones first. They are the same every time, and some may not fit it. */
export function textsFrom(pattern: string): string[] {
  let maker: RandExp;
  try {
    maker = new RandExp(pattern.replace(/\\p\{(\w)\w*\}/g, (_whole, kind) => (kind === "N" ? "1" : "a")));
  } catch {
    return [];
  }
  // Where the pattern allows any character, a letter or a digit looks most like a real value.
  maker.defaultRange.subtract(32, 47);
  maker.defaultRange.subtract(58, 96);
  maker.defaultRange.subtract(123, 126);
  let draws = 0;
  maker.randInt = (from, to) => from + ((++draws * 7_919) % (to - from + 1));
  return [3, 3, 8, 8, 16, 16, 40, 40, 100, 100].map((longestRepeat) => {
    maker.max = longestRepeat;
    return maker.gen();
  });
}
