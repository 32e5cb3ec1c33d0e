import { createRequire } from "node:module";
import type { Liquid } from "liquidjs";
import { UserError } from "./errors.js";
import type { JsonObject } from "./json.js";

/** Strict, and with no file system behind `include`. The library loads only now, since most commands fill in no template. */
export function newLiquid(): Liquid {
  const { Liquid } = createRequire(import.meta.url)("liquidjs") as typeof import("liquidjs");
  return new Liquid({ strictVariables: true, strictFilters: true, lenientIf: true, templates: {}, renderLimit: 5_000 });
}

let liquid: Liquid | undefined;

/** `where` names the template in an error. */
export function render(template: string, variables: JsonObject, where: string): string {
  if (!/\{[{%]/.test(template)) return template;
  liquid ??= newLiquid();
  try {
    return String(liquid.parseAndRenderSync(template, variables));
  } catch (error) {
    const problem = error instanceof Error ? error.message.split("\n", 1)[0] : String(error);
    throw new UserError(`${where}: ${problem}. Correct the name, or wrap literal braces in {% raw %}.`);
  }
}
