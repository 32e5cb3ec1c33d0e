import { join } from "node:path";
import type { z } from "zod";
import { UserError } from "../core/errors.js";
import { filesUnder } from "./folders.js";
import { YamlFile } from "./yaml-file.js";

/** An entry of a suite, which can name the line of any of its fields. */
export type Located<Entry> = Entry & {
  locate(...path: PropertyKey[]): string;
  /** Checks a value that was made from one of its fields. */
  parseAt<Schema extends z.ZodType>(schema: Schema, value: unknown, ...path: string[]): z.output<Schema>;
};

/** Loads `tasks/<suite>/` from each folder. A file holds one entry, or a list of them. */
export function loadEntries<Schema extends z.ZodType<{ id: string }>>(
  folders: readonly string[],
  suite: string,
  schema: Schema,
): Located<z.output<Schema>>[] {
  const entries = new Map<string, Located<z.output<Schema>>>();
  for (const folder of folders) {
    const seenHere = new Map<string, string>();
    const root = join(folder, "tasks", suite);
    for (const name of filesUnder(root).filter((file) => /\.ya?ml$/i.test(file))) {
      const file = new YamlFile(join(root, name));
      const isList = Array.isArray(file.value);
      const values: unknown[] = Array.isArray(file.value) ? file.value : [file.value];
      for (const [index, value] of values.entries()) {
        const at = isList ? [index] : [];
        const entry = file.parse(schema, value, at);
        const locate = (...path: PropertyKey[]) => file.locate([...at, ...path]);
        const twin = seenHere.get(entry.id);
        if (twin) throw new UserError(`${locate("id")}: the id "${entry.id}" is also at ${twin}. Rename one.`);
        seenHere.set(entry.id, locate("id"));
        entries.set(entry.id, {
          ...entry,
          locate,
          parseAt: (inner, made, ...path) => file.parse(inner, made, [...at, ...path]),
        });
      }
    }
  }
  return [...entries.values()];
}
