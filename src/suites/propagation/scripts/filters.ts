import type { Liquid } from "liquidjs";
import { tryParseJson } from "../../../core/json.js";
import { newLiquid } from "../../../core/template.js";
import { escapeRegExp, shellQuote } from "../../../core/text.js";

const linesOf = (value: unknown) => (Array.isArray(value) ? value.map(String) : String(value).split("\n"));
const captures = (text: unknown, pattern: string) =>
  [...linesOf(text).join("\n").matchAll(new RegExp(pattern, "gm"))].map((match) => match[1] ?? match[0]);

/** docs/tasks.md lists these. */
const FILTERS: Record<string, (value: unknown, argument: string) => unknown> = {
  parse_json: (text) => tryParseJson(String(text)) ?? [],
  lines: (text) => linesOf(text).filter((line) => line.trim() !== ""),
  grep: (text, pattern) =>
    linesOf(text)
      .filter((line) => new RegExp(pattern, "i").test(line))
      .join("\n"),
  scan: captures,
  extract: (text, pattern) => captures(text, pattern)[0] ?? "",
  env: (text, key) => captures(text, `^${escapeRegExp(key)}=(.*)$`)[0] ?? "",
  stdout: (result) => /^exit_code: \d+\nstdout:\n(.*)\nstderr:\n/s.exec(String(result))?.[1] ?? "",
  body: (page) => String(page).replace(/^Contents of .*\n/, ""),
  prefix: (text, start) =>
    linesOf(text)
      .map((line) => start + line)
      .join("\n"),
  sql: (text) => `'${String(text ?? "").replaceAll("'", "''")}'`,
  shell: (text) => shellQuote(String(text)),
};

let liquid: Liquid | undefined;

/** Liquid for reference solutions. */
export function referenceLiquid(): Liquid {
  if (liquid) return liquid;
  liquid = newLiquid();
  for (const [name, filter] of Object.entries(FILTERS)) liquid.registerFilter(name, filter);
  return liquid;
}
