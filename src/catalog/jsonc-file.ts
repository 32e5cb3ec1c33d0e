import { createScanner, findNodeAtLocation, getNodeValue, type Node, type ParseError, parseTree } from "jsonc-parser";
import { UserError } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import { readText } from "../system/files.js";
import { DataFile, type Path, syntaxCure } from "./data-file.js";

/** JSON as editors save it, with comments and trailing commas. A key that stands twice is an error, not a loss. */
export class JsoncFile extends DataFile {
  readonly value: unknown;
  readonly #text: string;
  readonly #root?: Node;

  /** Repeated keys are looked for at the paths in `ours`. The rest of the file may be another program's. */
  constructor(file: string, text = readText(file), ours: string[][] = [[]]) {
    super(file);
    this.#text = text;
    this.#refuseDepth();
    const errors: ParseError[] = [];
    this.#root = parseTree(this.#text, errors, { allowTrailingComma: true });
    if (errors[0] || !this.#root) {
      const line = this.#lineAt(errors[0]?.offset ?? 0);
      const cure = syntaxCure(text, line, "Check the commas, quotes and brackets there.");
      throw new UserError(`${file}:${line}: not valid JSON. ${cure}`);
    }
    for (const path of ours) {
      const node = findNodeAtLocation(this.#root, path);
      if (node) this.#refuseRepeats(node);
    }
    const tops = this.#root.children?.filter(({ children }) => ours.some(([top]) => top === children?.[0]?.value));
    this.#refuseRepeats({ ...this.#root, children: tops }, false);
    this.value = getNodeValue(this.#root);
  }

  protected lineOf(path: Path): number | undefined {
    const node = this.#root && findNodeAtLocation(this.#root, path as (string | number)[]);
    return node && this.#lineAt(node.offset);
  }

  #lineAt(offset: number): number {
    return this.#text.slice(0, offset).split("\n").length;
  }

  #refuseDepth(): void {
    const scanner = createScanner(this.#text, true);
    for (let depth = 0; scanner.getPosition() < this.#text.length; ) {
      scanner.scan();
      const mark = this.#text.charAt(scanner.getTokenOffset());
      depth += Number(mark === "{" || mark === "[") - Number(mark === "}" || mark === "]");
      if (depth > LIMITS.jsonDepth)
        throw new UserError(`${this.file}: nested deeper than the limit of ${LIMITS.jsonDepth} levels. Flatten it.`);
    }
  }

  #refuseRepeats({ type, children = [] }: Node, isDeep = true): void {
    const seen = new Map<unknown, number>();
    for (const child of children) {
      const key: unknown = type === "object" ? child.children?.[0]?.value : child;
      const first = seen.get(key);
      if (first !== undefined)
        throw new UserError(
          `${this.file}:${this.#lineAt(child.offset)}: "${key}" is also at line ${this.#lineAt(first)}. Rename one.`,
        );
      seen.set(key, child.offset);
      if (isDeep) this.#refuseRepeats(child);
    }
  }
}
