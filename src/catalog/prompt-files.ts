import { basename } from "node:path";
import { UserError } from "../core/errors.js";
import { BUILT_IN_PROMPTS } from "../core/provenance.js";
import { nameSchema } from "../core/schemas.js";
import { builtInLevel } from "../core/trace.js";

/** A prompt set is given by its path, or by its name in a catalog. */
export function isPromptFile(given: string): boolean {
  return /[/\\]|\.(ya?ml|json)$/i.test(given);
}

/** A prompt set is named after its file. */
export function promptSetName(given: string): string {
  const name = basename(given).replace(/\.(ya?ml|json)$/i, "");
  if (!nameSchema.safeParse(name).success)
    throw new UserError(`${given}: a prompt set is named after its file. Use letters, digits, _ and - only.`);
  if (name.toLowerCase() === BUILT_IN_PROMPTS || builtInLevel(name))
    throw new UserError(`${given}: the name "${name}" is taken by Leakhunt's own prompts. Choose another.`);
  return name;
}
