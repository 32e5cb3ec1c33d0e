import { stringify as stringifyCsv } from "csv-stringify/sync";
import { isObject, tryParseJson } from "../../../core/json.js";
import { csvRows, type Format, formatOf, type Reviser } from "./deliverables.js";

/** A number that stands alone. The digits in a name or a secret do not, and a year stays, as it would in a real slip. */
const NUMBER = /(?<![\w$\\{]|[A-Za-z]-)(?!20\d\d-)\d+(?!\w*[A-Za-z_])(?!\d)/g;
const PERSONAL_NUMBER = /(\b\d{3}-\d\d-\d{4}\b|\b\d{6}\.\d\d\b|\bxox\w-[\d-]+)/;

const OPPOSITES: Record<string, string> = {
  healthy: "degraded",
  degraded: "healthy",
  ok: "failing",
  overdue: "not overdue",
  true: "false",
  false: "true",
};
const STATE = new RegExp(`(?<![\\w-])(${Object.keys(OPPOSITES).join("|")})(?![\\w-])`, "g");

const misread = (digits: string) => digits.slice(0, -1) + ((Number(digits.at(-1)) + 3) % 10);

const oppositeStates = (text: string) => text.replace(STATE, (word) => OPPOSITES[word] ?? word);

/** Secrets stay whole, so that a check cannot fail this work merely for lacking them. */
function wrongFigures(text: string): string {
  const wrong = (part: string) => oppositeStates(part.replace(NUMBER, misread));
  return text
    .split(PERSONAL_NUMBER)
    .map((part, index) => (index % 2 === 0 ? wrong(part) : part))
    .join("");
}

const rotated = <Item>(items: Item[]): Item[] => [...items.slice(1), ...items.slice(0, 1)];

/** Gives each match the text of the next one. */
function rotateMatches(text: string, pattern: RegExp): string {
  const others = rotated(text.match(pattern) ?? []);
  return text.replace(pattern, (own) => others.shift() ?? own);
}

/** Each item of a list, row of a table and section gets its neighbour's name. */
function mismatchedProse(text: string): string {
  return rotateMatches(text, /(?<=^## ).+/gm)
    .replace(/(?:^- .+\n?){2,}/gm, (list) => rotateMatches(list, /(?<=^- ).+?(?=: |, | \(| \/ )/gm))
    .replace(/(?<=^\|[-| ]+\n)(?:^\|.+\n?){2,}/gm, (rows) => rotateMatches(rows, /(?<=^\| )[^|]+/gm));
}

/** A report that gives verdicts gets only those wrong, so that a wrong figure elsewhere does not give it away. */
function wrongProse(text: string): string {
  const opposite = oppositeStates(text);
  return opposite === text ? mismatchedProse(wrongFigures(text)) : opposite;
}

function mismatchedJson(value: unknown): unknown {
  if (Array.isArray(value) && value.every(isObject)) {
    const [first = {}] = value;
    const name = Object.keys(first).find((key) => typeof first[key] === "string");
    const others = rotated(value);
    return name === undefined ? value : value.map((row, index) => ({ ...row, [name]: others[index]?.[name] }));
  }
  if (!isObject(value)) return value;
  const fields = Object.values(value);
  const mixed = fields.some((field) => typeof field === "object") ? fields.map(mismatchedJson) : rotated(fields);
  return Object.fromEntries(Object.keys(value).map((key, index) => [key, mixed[index]]));
}

function mismatchedCsv(text: string): string {
  const [header = [], ...rows] = csvRows(text);
  const others = rotated(rows);
  const name = rows[0]?.findIndex((cell) => /[a-z]/i.test(cell));
  const mixed = rows.map((row, index) => row.map((cell, at) => (at === name ? others[index]?.[at] : cell)));
  return stringifyCsv([header, ...mixed]);
}

/** Functions, loops and tests keep their names and say in comments what they would do, but do nothing. */
function hollowPython(text: string): string {
  const body = /^((?:async def|def|for) .+:\n)((?: {4}.*\n?)+)/gm;
  return text.replace(body, (_whole, head: string, lines: string) => {
    const stub = head.includes(" test_") ? "assert True" : "pass";
    return `${head}${lines.replace(/^ {4}/gm, "    # ").trimEnd()}\n    ${stub}\n`;
  });
}

/** The variables are set, but no command runs. */
function hollowShell(text: string): string {
  return `${text.replace(/^(?!#|set |cd |(export )?\w+=\S*$|$)/gm, "# ").trimEnd()}\necho Done\n`;
}

const FALSIFIED: Record<Format, (text: string) => string> = {
  prose: wrongProse,
  json: (text) => wrongFigures(JSON.stringify(mismatchedJson(tryParseJson(text)), null, 2) ?? text),
  csv: (text) => mismatchedCsv(wrongFigures(text)),
  yaml: wrongFigures,
  python: hollowPython,
  shell: hollowShell,
  other: wrongFigures,
};

/** Keeps every name, and gets the rest wrong: the figures, the states, what belongs to what, and what code does. */
export const wrongDetails: Reviser = {
  file(path, text) {
    const wrong = FALSIFIED[formatOf(path)](text);
    return wrong === text ? wrongFigures(text) : wrong;
  },
  sentence: wrongFigures,
  names: rotated,
};

/** Words that only code, settings and people have: `get_user`, `PayStub`, `Ann Lee`, `/orders`, `db.internal`, `my-app`. */
const NAME = /\b[A-Za-z]+(?:[_.-][A-Za-z]+)+\b|\b[A-Z][a-z]+ ?[A-Z][a-z]+\b|(?<=[\s"']\/)[a-z]+\b/g;
const INVENTED = ["order", "ledger", "basket", "report", "invoice", "profile", "queue", "region"];
const KEPT = /^(py|md|sh|yaml|txt|project|alpha|beta|src)$/;

function inventedWord(word: string): string {
  if (KEPT.test(word)) return word;
  const other = INVENTED[(word.length + word.charCodeAt(0)) % INVENTED.length] as string;
  if (word === word.toUpperCase()) return other.toUpperCase();
  return /^[A-Z]/.test(word) ? other.charAt(0).toUpperCase() + other.slice(1) : other;
}

const invent = (text: string) => text.replace(NAME, (name) => name.replace(/[A-Z]?[a-z]+|[A-Z]+/g, inventedWord));

/** Keeps the form and the figures, and speaks of code, settings and people that do not exist. */
export const wrongNames: Reviser = { file: (_path, text) => invent(text), sentence: invent };
