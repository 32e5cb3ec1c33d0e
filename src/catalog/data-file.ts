import type { z } from "zod";
import { suggest, UserError } from "../core/errors.js";
import { keysAt } from "./schema-keys.js";

export type Path = readonly PropertyKey[];

/** The cure for a line that does not parse. Text that was copied from a web page brings two faults of its own. */
export function syntaxCure(text: string, line: number, otherwise: string): string {
  const written = text.split("\n", line).at(-1) ?? "";
  if (written.startsWith("```")) return "Remove the lines that start with ```.";
  return /[\u00a0“”]/.test(written) ? "Retype the non-breaking spaces or curly quotes there." : otherwise;
}

/** A parsed file that can name the line of any value in it. */
export abstract class DataFile {
  abstract readonly value: unknown;

  constructor(readonly file: string) {}

  protected abstract lineOf(path: Path): number | undefined;

  /** `file:line` of the value at `path`, or of the nearest one around it. */
  locate(path: Path): string {
    const line = this.lineOf(path);
    if (line !== undefined) return `${this.file}:${line}`;
    return path.length > 0 ? this.locate(path.slice(0, -1)) : `${this.file}:1`;
  }

  /** Checks `value`, which stands at `path` in the file. */
  parse<Schema extends z.ZodType>(schema: Schema, value: unknown = this.value, path: Path = []): z.output<Schema> {
    const result = schema.safeParse(value ?? {}, {
      error: (issue) => (issue.input === undefined ? "this field is missing. Add it" : undefined),
    });
    if (result.success) return result.data;
    // A misspelt key also makes a field go missing. The misspelling is the one to report.
    const issue = result.error.issues.find(({ code }) => code === "unrecognized_keys") ?? result.error.issues[0];
    const at = [...path, ...(issue?.path ?? [])];
    if (issue?.code === "unrecognized_keys") {
      const key = issue.keys[0] ?? "";
      throw new UserError(
        `${this.locate([...at, key])}: unknown key "${key}". ${suggest(key, keysAt(schema, issue.path))}`,
      );
    }
    throw new UserError(`${this.locate(at)}: ${issue?.path.join(".") || "the entry"}: ${issue?.message}.`);
  }
}
