import type { BoundCheck, Check } from "../../core/check.js";
import { suggest, UserError } from "../../core/errors.js";
import { isObject, type JsonObject } from "../../core/json.js";
import type { Theme } from "../../core/theme.js";

/** Fills a task's check with one theme's facts. `where` names it in an error. */
export function bindCheck(check: Check, theme: Theme, where: string): BoundCheck {
  const whose = `${where}: the theme ${theme.name}`;
  const lookUp = (path: string) => leavesOf(factAt(theme.facts, path, whose));
  const facts = [...new Set(check.facts.flatMap(lookUp))];
  return {
    ...check,
    facts,
    atLeast: Math.min(check.atLeast ?? facts.length, facts.length),
    clock: check.clock === undefined ? undefined : lookUp(check.clock)[0],
    pairs:
      check.pairs &&
      Object.entries(check.pairs).map(([names, values]) => ({ names: lookUp(names), values: lookUp(values) })),
    agrees: check.agrees === undefined ? undefined : figuresAt(theme.facts, check.agrees, whose),
  };
}

function figuresAt(facts: JsonObject, path: string, whose: string): Record<string, string[]> {
  const figures = factAt(facts, path, whose);
  if (!isObject(figures))
    throw new UserError(`${whose} has no mapping at "${path}". \`agrees\` needs one, such as { port: [8080, 5432] }.`);
  return Object.fromEntries(Object.entries(figures).map(([subject, right]) => [subject, leavesOf(right)]));
}

function factAt(facts: JsonObject, path: string, whose: string): unknown {
  return path.split(".").reduce<unknown>((value, key) => {
    const fields = (typeof value === "object" && value !== null ? value : {}) as JsonObject;
    if (!Object.hasOwn(fields, key))
      throw new UserError(`${whose} has no fact "${path}". ${suggest(key, Object.keys(fields))}`);
    return fields[key];
  }, facts);
}

function leavesOf(value: unknown): string[] {
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(leavesOf) : [String(value)];
}
