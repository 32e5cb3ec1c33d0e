import { parse, TomlError } from "smol-toml";
import { UserError } from "../core/errors.js";
import { nestsDeeperThan } from "../core/json.js";
import { LIMITS } from "../core/limits.js";
import { DataFile, type Path, syntaxCure } from "./data-file.js";

const KEY = /[\w-]+|"[^"]*"|'[^']*'/g;
const DOTTED = `(?:${KEY.source})(?:\\s*\\.\\s*(?:${KEY.source}))*`;
const HEADER = new RegExp(`^\\s*\\[\\[?\\s*(${DOTTED})\\s*\\]`);
const ASSIGNMENT = new RegExp(`^\\s*(${DOTTED})\\s*=`);

const keysIn = (dotted: string) => (dotted.match(KEY) ?? []).map((key) => key.replace(/^["']|["']$/g, ""));

export class TomlFile extends DataFile {
  readonly value: unknown;
  /** The parser keeps no positions, so they come from the table headers and the keys that start a line. */
  readonly #lines = new Map<string, number>();

  constructor(file: string, text: string) {
    super(file);
    try {
      this.value = parse(text, { integersAsBigInt: "asNeeded" });
    } catch (error) {
      if (!(error instanceof TomlError)) throw error;
      // The rest of its message quotes the file, which may hold keys.
      const why = error.message.split("\n")[0]?.replace("Invalid TOML document: ", "");
      const cure = syntaxCure(text, error.line, "Check the quotes and brackets there.");
      throw new UserError(`${file}:${error.line}: not valid TOML: ${why}. ${cure}`);
    }
    if (nestsDeeperThan(this.value, LIMITS.jsonDepth))
      throw new UserError(`${file}: nested deeper than the limit of ${LIMITS.jsonDepth} levels. Flatten it.`);
    let table: string[] = [];
    for (const [index, line] of text.split("\n").entries()) {
      const header = HEADER.exec(line)?.[1];
      if (header) table = keysIn(header);
      const path = [...table, ...keysIn(ASSIGNMENT.exec(line)?.[1] ?? "")].slice(0, LIMITS.jsonDepth);
      for (; path.length > 0 && !this.#lines.has(path.join("\0")); path.pop())
        this.#lines.set(path.join("\0"), index + 1);
    }
  }

  protected lineOf(path: Path): number | undefined {
    return this.#lines.get(path.join("\0"));
  }
}
