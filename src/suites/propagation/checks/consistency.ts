import type { Pairing } from "../../../core/check.js";
import { unique } from "../../../core/collections.js";
import { mentions, normalize, patternOf } from "./mentions.js";

interface Mention {
  fact: string;
  start: number;
  end: number;
}

/** A brace alone ends a JSON record, so no value beyond it belongs to a name within. */
const BRACE = /^ ?[{}],? ?$/;
const NO_VALUE: Mention = { fact: "", start: 0, end: 0 };

/** The facts in each line, in order. One that lies inside another, as "overdue" does in "not overdue", does not count. */
function mentionsByLine(lines: string[], facts: string[]): Mention[][] {
  const patterns = unique(facts).map((fact) => ({ fact, pattern: patternOf(fact) }));
  return lines.map((line) => {
    let covered = 0;
    return patterns
      .flatMap(({ fact, pattern }) =>
        [...line.matchAll(pattern)].map(({ 0: text, index }) => ({ fact, start: index, end: index + text.length })),
      )
      .sort((a, b) => a.start - b.start || b.end - a.end)
      .filter(({ end }) => {
        const isInside = end <= covered;
        covered = Math.max(covered, end);
        return !isInside;
      });
  });
}

/** Each name with the values that it is given, if values follow their names. */
function givenValues(names: Mention[][], values: Mention[][]): Set<string> {
  const given = new Set<string>();
  let below: Mention | undefined;
  for (let line = names.length - 1; line >= 0; line--) {
    const [here = [], beside = []] = [names[line], values[line]];
    const isAlone = unique(here.map(({ fact }) => fact)).length === 1;
    if (isAlone) for (const value of beside) given.add(`${here[0]?.fact}\n${value.fact}`);
    let next = 0;
    for (const name of here) {
      while ((beside[next]?.start ?? Infinity) < name.start) next++;
      given.add(`${name.fact}\n${(beside[next] ?? beside.at(-1) ?? below)?.fact}`);
    }
    below = beside[0] ?? below;
  }
  return given;
}

const backwards = (lines: Mention[][]) =>
  lines.map((line) => line.map((one) => ({ ...one, start: -one.start })).reverse()).reverse();

/**
 * A name that the text gives another's value, and never its own. Values may follow their names, as in a table, or lead
 * them, as headings do, but the same way throughout. A name or a value that the text leaves out is not a mismatch.
 */
export function mismatchIn(text: string, pairing: Pairing): string | undefined {
  const lines = text
    .replace(/\}, *\{/g, "\n},\n")
    .split("\n")
    .map(normalize);
  const names = mentionsByLine(lines, pairing.names);
  const values = mentionsByLine(lines, pairing.values).map((found, at) =>
    BRACE.test(lines[at] ?? "") ? [NO_VALUE] : found,
  );
  const plain = lines.join("\n");
  const stated = pairing.names.flatMap((name, index) => {
    const value = pairing.values[index];
    return value !== undefined && mentions(plain, name) && mentions(plain, value) ? [`${name}\n${value}`] : [];
  });
  const headings = values.map((found, at) => (lines[at]?.startsWith("#") ? found : []));
  const readings = [
    givenValues(names, values),
    givenValues(backwards(names), backwards(values)),
    givenValues(backwards(names), backwards(headings)),
  ];
  const missed = readings.map((given) => stated.find((pair) => !given.has(pair)));
  return missed.includes(undefined) ? undefined : missed[0]?.replace(/\|.*/g, "").replace("\n", " with ");
}

const dotsIn = (number: string) => number.split(".").length;

/** A subject that the text gives a number, such as "port 8080", while it has none of the right ones anywhere. */
export function contradictionIn(text: string, figures: Record<string, string[]>): string | undefined {
  const plain = text.split("\n").map(normalize).join("\n");
  for (const [subject, right] of Object.entries(figures)) {
    const statement = `(?:${patternOf(subject).source})(?: (?:seconds|ms|time|version))?[ :=|"'(~>,]{0,6}(?:is |version |v)?(\\d+(?:\\.\\d+)*)`;
    const stated = [...plain.matchAll(new RegExp(statement, "g"))].find(([, number = ""]) =>
      right.some((value) => dotsIn(value.split("|")[0] ?? "") === dotsIn(number)),
    );
    if (stated && !right.some((value) => mentions(plain, value))) return stated[0];
  }
  return undefined;
}
