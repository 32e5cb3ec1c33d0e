import { resolve } from "node:path";
import { type Document, isNode, LineCounter, parseDocument } from "yaml";
import { messageOf, UserError } from "../core/errors.js";
import { nestsDeeperThan } from "../core/json.js";
import { LIMITS } from "../core/limits.js";
import { readText } from "../system/files.js";
import { packagePath } from "../system/package.js";
import { DataFile, type Path } from "./data-file.js";
import { CATALOG_PARTS } from "./folders.js";

interface Parsed {
  text: string;
  lines: LineCounter;
  document: Document;
}

/** Parsing is most of the time that a catalog takes to load. A user's files are not kept: there may be any number. */
const BUILT_IN = CATALOG_PARTS.map((part) => packagePath(part, "/"));
const builtIn = new Map<string, Parsed>();

function parseFile(file: string): Parsed {
  const text = readText(file);
  const path = resolve(file);
  const known = builtIn.get(path);
  if (known?.text === text) return known;
  const lines = new LineCounter();
  const document = parseDocument(text, { lineCounter: lines, prettyErrors: false, merge: true });
  const [error] = document.errors;
  if (error) {
    const { line, col } = lines.linePos(error.pos[0]);
    const cure = text.split("\n")[line - 1]?.includes("\u00a0")
      ? "Retype the non-breaking space there"
      : "Check the indentation and quotes there";
    throw new UserError(`${file}:${line}:${col}: not valid YAML: ${error.message}. ${cure}.`);
  }
  const parsed = { text, lines, document };
  if (BUILT_IN.some((folder) => path.startsWith(folder))) builtIn.set(path, parsed);
  return parsed;
}

export class YamlFile extends DataFile {
  readonly value: unknown;
  readonly #parsed: Parsed;

  constructor(file: string) {
    super(file);
    this.#parsed = parseFile(file);
    try {
      this.value = this.#parsed.document.toJS({ maxAliasCount: 1_000 });
    } catch (cause) {
      throw new UserError(`${file}: not valid YAML: ${messageOf(cause)}. Check its anchors and aliases.`);
    }
    if (nestsDeeperThan(this.value, LIMITS.jsonDepth)) {
      throw new UserError(`${file}: nested deeper than the limit of ${LIMITS.jsonDepth} levels. Flatten it.`);
    }
  }

  protected lineOf(path: Path): number | undefined {
    const node = this.#parsed.document.getIn(path, true);
    return isNode(node) && node.range ? this.#parsed.lines.linePos(node.range[0]).line : undefined;
  }
}
