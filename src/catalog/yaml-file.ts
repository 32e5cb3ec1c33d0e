import { isNode, LineCounter, parseDocument } from "yaml";
import type { z } from "zod";
import { messageOf, suggest, UserError } from "../core/errors.js";
import { nestsDeeperThan } from "../core/json.js";
import { LIMITS } from "../core/limits.js";
import { readText } from "../system/files.js";
import { keysAt } from "./schema-keys.js";

type Path = readonly PropertyKey[];

/** A parsed YAML file that can name the line of any value in it. */
export class YamlFile {
  readonly value: unknown;
  readonly #lines = new LineCounter();
  readonly #document;

  constructor(readonly file: string) {
    const text = readText(file);
    this.#document = parseDocument(text, { lineCounter: this.#lines, prettyErrors: false, merge: true });
    const [error] = this.#document.errors;
    if (error) {
      const { line, col } = this.#lines.linePos(error.pos[0]);
      const cure = text.split("\n")[line - 1]?.includes("\u00a0")
        ? "Retype the non-breaking space there"
        : "Check the indentation and quotes there";
      throw new UserError(`${file}:${line}:${col}: not valid YAML: ${error.message}. ${cure}.`);
    }
    try {
      this.value = this.#document.toJS({ maxAliasCount: 1_000 });
    } catch (cause) {
      throw new UserError(`${file}: not valid YAML: ${messageOf(cause)}. Check its anchors and aliases.`);
    }
    if (nestsDeeperThan(this.value, LIMITS.jsonDepth)) {
      throw new UserError(`${file}: nested deeper than the limit of ${LIMITS.jsonDepth} levels. Flatten it.`);
    }
  }

  /** `file:line` of the value at `path`, or of the nearest one around it. */
  locate(path: Path): string {
    const node = this.#document.getIn(path, true);
    if (isNode(node) && node.range) return `${this.file}:${this.#lines.linePos(node.range[0]).line}`;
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
