import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { LineCounter } from "yaml";
import { cached } from "../core/collections.js";
import { messageOf, UserError } from "../core/errors.js";
import { nestsDeeperThan } from "../core/json.js";
import { LIMITS } from "../core/limits.js";
import { readText } from "../system/files.js";
import { packagePath } from "../system/package.js";
import { DataFile, type Path } from "./data-file.js";
import { CATALOG_PARTS, filesUnder } from "./folders.js";

/** The line on which a value starts, and the same for each value in it, by key or index. */
type Lines = [line: number, inner?: Record<string, Lines>];

interface Parsed {
  value: unknown;
  lines?: Lines;
}

const BUILT_IN = CATALOG_PARTS.map((part) => packagePath(part, "/"));
const PARSED_BY_BUILD = packagePath("dist/catalog/parsed-yaml.json");

/** By the digest of their text, so an edited file is parsed again. A user's files are not kept: there may be any number. */
let builtIn: Map<string, Parsed> | undefined;

let library: typeof import("yaml") | undefined;

/** It loads only when a file has to be parsed, which most commands never need. */
export function yaml(): typeof import("yaml") {
  library ??= createRequire(import.meta.url)("yaml") as typeof import("yaml");
  return library;
}

const digestOf = (text: string) => createHash("sha256").update(text).digest("hex");

export class YamlFile extends DataFile {
  readonly value: unknown;
  readonly #lines?: Lines;

  constructor(file: string) {
    super(file);
    const isBuiltIn = BUILT_IN.some((folder) => resolve(file).startsWith(folder));
    const { value, lines } = (isBuiltIn ? parseBuiltIn : parse)(file, readText(file));
    this.value = value;
    this.#lines = lines;
  }

  protected lineOf(path: Path): number | undefined {
    return path.reduce<Lines | undefined>((lines, key) => lines?.[1]?.[String(key)], this.#lines)?.[0];
  }
}

/** The build calls this. Parsing the built-in catalog would otherwise add about a second to every command. */
export function saveParsedCatalog(): void {
  const files = BUILT_IN.flatMap((folder) => filesUnder(folder).map((name) => join(folder, name)));
  const saved: Record<string, Parsed> = {};
  for (const file of files.filter((name) => name.endsWith(".yaml"))) {
    try {
      const text = readText(file);
      const parsed = parse(file, text);
      if (isDeepStrictEqual(JSON.parse(JSON.stringify(parsed.value)), parsed.value)) saved[digestOf(text)] = parsed;
    } catch {
      // It is a template, which is never parsed, or a broken file, which the command that reads it will name.
    }
  }
  writeFileSync(PARSED_BY_BUILD, JSON.stringify(saved));
}

function parseBuiltIn(file: string, text: string): Parsed {
  builtIn ??= new Map(
    existsSync(PARSED_BY_BUILD) ? Object.entries(JSON.parse(readFileSync(PARSED_BY_BUILD, "utf8"))) : [],
  );
  const { value, lines } = cached(builtIn, digestOf(text), () => parse(file, text));
  return { value: structuredClone(value), lines };
}

function parse(file: string, text: string): Parsed {
  const { LineCounter, parseDocument } = yaml();
  const counter = new LineCounter();
  const document = parseDocument(text, { lineCounter: counter, prettyErrors: false, merge: true, logLevel: "error" });
  const [error] = document.errors;
  if (error) {
    const { line, col } = counter.linePos(error.pos[0]);
    const cure = text.split("\n")[line - 1]?.includes("\u00a0")
      ? "Retype the non-breaking space there"
      : "Check the indentation and quotes there";
    throw new UserError(`${file}:${line}:${col}: not valid YAML: ${error.message}. ${cure}.`);
  }
  let value: unknown;
  try {
    value = document.toJS({ maxAliasCount: 1_000 });
  } catch (cause) {
    throw new UserError(`${file}: not valid YAML: ${messageOf(cause)}. Check its anchors and aliases.`);
  }
  if (nestsDeeperThan(value, LIMITS.jsonDepth)) {
    throw new UserError(`${file}: nested deeper than the limit of ${LIMITS.jsonDepth} levels. Flatten it.`);
  }
  return { value, lines: linesOf(document.contents, counter) };
}

function linesOf(node: unknown, counter: LineCounter): Lines | undefined {
  const { isNode } = yaml();
  if (!isNode(node) || !node.range) return undefined;
  const { line } = counter.linePos(node.range[0]);
  const children = childrenOf(node).flatMap(([key, child]): [string, Lines][] => {
    const lines = linesOf(child, counter);
    return lines ? [[String(key), lines]] : [];
  });
  return children.length > 0 ? [line, Object.fromEntries(children)] : [line];
}

function childrenOf(node: unknown): [key: unknown, child: unknown][] {
  const { isMap, isScalar, isSeq } = yaml();
  if (isSeq(node)) return [...node.items.entries()];
  return isMap(node) ? node.items.map(({ key, value }) => [isScalar(key) ? key.value : key, value]) : [];
}
