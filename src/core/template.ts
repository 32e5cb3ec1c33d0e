import { Liquid } from "liquidjs";
import { UserError } from "./errors.js";
import type { JsonObject } from "./json.js";

/** Strict, and with no file system behind `include`. */
export function newLiquid(): Liquid {
  return new Liquid({ strictVariables: true, strictFilters: true, lenientIf: true, templates: {}, renderLimit: 5_000 });
}

const liquid = newLiquid();

/** `where` names the template in an error. */
export function render(template: string, variables: JsonObject, where: string): string {
  if (!/\{[{%]/.test(template)) return template;
  try {
    return String(liquid.parseAndRenderSync(template, variables));
  } catch (error) {
    const problem = error instanceof Error ? error.message.split("\n", 1)[0] : String(error);
    throw new UserError(`${where}: ${problem}. Correct the name, or wrap literal braces in {% raw %}.`);
  }
}
