import { isNode, LineCounter, parseDocument } from "yaml";
import { messageOf, UserError } from "../core/errors.js";
import { nestsDeeperThan } from "../core/json.js";
import { LIMITS } from "../core/limits.js";
import { readText } from "../system/files.js";
import { DataFile, type Path } from "./data-file.js";

export class YamlFile extends DataFile {
  readonly value: unknown;
  readonly #lines = new LineCounter();
  readonly #document;

  constructor(file: string) {
    super(file);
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

  protected lineOf(path: Path): number | undefined {
    const node = this.#document.getIn(path, true);
    return isNode(node) && node.range ? this.#lines.linePos(node.range[0]).line : undefined;
  }
}
