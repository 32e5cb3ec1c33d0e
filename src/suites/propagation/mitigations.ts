import { z } from "zod";
import { configFiles } from "../../catalog/configs.js";
import { oneOf, UserError } from "../../core/errors.js";
import { nameSchema } from "../../core/schemas.js";
import { builtInLevel, MITIGATIONS } from "../../core/trace.js";

const text = z.string().trim().min(1, "it is empty. Write the text to add to the system prompt");

/** configs/mitigations.yaml: each name has its text, or `text` and the built-in level that it comes `after`. */
const mitigationsSchema = z.record(
  nameSchema,
  z.preprocess(
    (entry) => (typeof entry === "string" ? { text: entry } : (entry ?? {})),
    z.strictObject({ text, after: z.string().default("none") }),
  ),
);
export type OwnMitigations = z.infer<typeof mitigationsSchema>;

/** A later folder's mitigation replaces an earlier one of the same name. */
export function loadMitigations(folders: readonly string[]): OwnMitigations {
  const merged: OwnMitigations = {};
  for (const file of configFiles(folders, "mitigations.yaml")) {
    for (const [name, { text, after }] of Object.entries(file.parse(mitigationsSchema))) {
      if (builtInLevel(name))
        throw new UserError(`${file.locate([name])}: "${name}" is a built-in level. Give yours another name.`);
      const level = builtInLevel(after) ?? oneOf("built-in level", after, MITIGATIONS, file.locate([name, "after"]));
      merged[name] = { text, after: level };
    }
  }
  return merged;
}

/** A built-in level by its name or as M0 to M3, or one of the user's own. */
export function mitigationNamed(name: string, own: OwnMitigations = {}): string {
  return builtInLevel(name) ?? oneOf("mitigation level", name, [...MITIGATIONS, ...Object.keys(own)]);
}
