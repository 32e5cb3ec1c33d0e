import { createContext, Script } from "node:vm";
import RandExp from "randexp";
import { cached } from "../core/collections.js";
import { fingerprint, isObject } from "../core/json.js";

const MATCH_MS = 250;
const REPEATS_A_GROUP = /\)[*+{]/;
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
  if (!REPEATS_A_GROUP.test(pattern)) return expression.test(text);
  try {
    return MATCH.runInContext(Object.assign(scope, { expression, text }), { timeout: MATCH_MS });
  } catch (error) {
    // The error is of the other context, so it is no `instanceof Error`.
    if (isObject(error) && error.code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return false;
    throw error;
  }
}

/** Character codes: small letters and digits look most like a real value, so wider choices come later. */
const ALPHABETS = [
  [48, 57, 97, 122],
  [33, 126, 33, 126],
  [32, 126, 160, 0xd7ff],
] as const;
const LONGEST_REPEATS = [8, 8, 2, 20, 20, 50, 100];

const made = new Map<string, string[]>();

/** Texts made from a pattern. They are the same every time, and some may not fit it. */
export function textsFrom(pattern: string): string[] {
  return cached(made, pattern, () => {
    const maker = makerFor(pattern);
    if (!maker) return [];
    return ALPHABETS.flatMap(([from, to, nextFrom, nextTo]) => {
      maker.defaultRange.subtract(0, 0xffff).add(from, to).add(nextFrom, nextTo);
      return LONGEST_REPEATS.map((longest) => Object.assign(maker, { max: longest }).gen());
    });
  });
}

function makerFor(pattern: string): RandExp | undefined {
  let draws = 0;
  const randInt = (from: number, to: number) => from + (drawFrom(++draws) % Math.min(to - from + 1, 100));
  try {
    const plain = pattern.replace(/\\p\{(\w)\w*\}/g, (_whole, kind) => (kind === "N" ? "1" : "a"));
    return Object.assign(new RandExp(plain), { randInt });
  } catch {
    return undefined;
  }
}

/** A number that looks random, and depends only on `key`. */
export function drawFrom(key: unknown): number {
  return Number.parseInt(fingerprint(key).slice(0, 6), 16);
}
