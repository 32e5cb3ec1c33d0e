import { createHash } from "node:crypto";
import { closeSync, openSync, readFileSync, readSync, realpathSync, statSync } from "node:fs";
import { dirname, extname, join, resolve } from "node:path";
import { unique } from "../core/collections.js";
import { fingerprint, isObject, tryParseJson } from "../core/json.js";

const MOST_FILES = 2_000;
const SCRIPT = /\.[cm]?[jt]sx?$/i;
const CODE = /\.([cm]?[jt]sx?|py[cz]?|rb|php|pl|lua|r|go|java|jar|kts?|cs|dll|exe|exs?|wasm|(ba|z)?sh|ps1|bat|cmd)$/i;
const RELATIVE_IMPORT = /\b(?:from|import|require)\s*\(?\s*["'](\.\.?\/[^"'\n]*)["']/g;
const PYTHON_IMPORT = /^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^)]*\)|[\w., \t]+)/gm;
const PROMPT_FILE = /\.(md|txt|prompt|j2|jinja2?|liquid|hbs|ya?ml|toml)$/i;
const PATH_WORD = /\$?[\w./-]+/g;
const SCRIPT_ENDINGS = ["", ".js", ".ts", ".cjs", ".mjs", ".tsx", "/index.js", "/index.ts"];

export function sizeOfFile(path: string): number | undefined {
  try {
    const found = statSync(path);
    return found.isFile() ? found.size : undefined;
  } catch {
    return undefined;
  }
}

export const isFile = (path: string) => sizeOfFile(path) !== undefined;

/** By its name, or as a script or a program with no extension. */
export function isCode(file: string): boolean {
  if (extname(file) !== "") return CODE.test(file);
  const start = Buffer.alloc(4);
  try {
    const descriptor = openSync(file, "r");
    readSync(descriptor, start);
    closeSync(descriptor);
  } catch {
    return false;
  }
  return /^(#!|.ELF)/.test(start.toString("latin1"));
}

/** One character for each byte, less a byte order mark and the CR of each line end. */
function contentOf(file: string): string {
  try {
    return readFileSync(file, "latin1")
      .replace(/^\xef\xbb\xbf/, "")
      .replaceAll("\r\n", "\n");
  } catch {
    return "unreadable";
  }
}

const hashOf = (content: string) => createHash("sha256").update(content, "latin1").digest("hex").slice(0, 20);

export const fileDigest = (file: string) => hashOf(contentOf(file));

/**
 * A hash of these files and of the local code that they import or start, wherever they are kept. `withPrompts` adds the
 * texts and settings that they name. That suits only a program which cannot write to its own folder.
 */
export function codeDigest(entries: string[], { withPrompts = false } = {}): string {
  const files = new Set(entries.map((entry) => realpathSync(entry)));
  const roots = [...files].flatMap((file) => [dirname(file), dirname(dirname(file))]);
  const hashes: string[] = [];
  for (const file of files) {
    const content = contentOf(file);
    hashes.push(hashOf(content));
    if (files.size >= MOST_FILES) continue;
    const prompts = withPrompts && isCode(file) ? filesNamedIn(content, [dirname(file), ...roots], PROMPT_FILE) : [];
    for (const other of [...importsOf(file, content, roots), ...prompts]) files.add(realpathSync(other));
  }
  return fingerprint(hashes);
}

function importsOf(file: string, content: string, roots: string[]): string[] {
  const folder = dirname(file);
  const shebang = /^#!.*/.exec(content)?.[0] ?? "";
  if (SCRIPT.test(file) || shebang.includes("node"))
    return [...content.matchAll(RELATIVE_IMPORT)]
      .flatMap(([, path = ""]) => scriptAt(resolve(folder, path)))
      .filter(isCode);
  if (/\.(ba|z)?sh$/.test(file) || /\b(ba|da|z)?sh\b/.test(shebang)) {
    const modules = Array.from(content.matchAll(/ -m +([\w.]+)/g), ([, module = ""]) => module);
    return [...filesNamedIn(content, [folder], CODE), ...modules.flatMap((module) => pythonModuleAt(folder, module))];
  }
  if (!file.endsWith(".py") && !shebang.includes("python")) return [];
  return [...content.matchAll(PYTHON_IMPORT)].flatMap(([, from = "", names = ""]) => {
    const dots = /^\.*/.exec(from)?.[0].length ?? 0;
    const bases = dots > 0 ? [resolve(folder, "../".repeat(dots - 1))] : [folder, ...roots];
    const modules = [from, ...(names.match(/[\w.]+/g) ?? []).map((name) => `${from}.${name}`)];
    return bases.flatMap((base) => modules.flatMap((module) => pythonModuleAt(base, module)));
  });
}

/** In `"$HERE/lib/run.js"`, the variable is taken for one of `folders`. */
function filesNamedIn(content: string, folders: string[], name: RegExp): string[] {
  const paths = unique(content.match(PATH_WORD) ?? []).filter((path) => name.test(path));
  const readings = paths.flatMap((path) => [path, path.replace(/^(\$\w+)?\//, "")]);
  return unique(folders).flatMap((folder) => readings.map((path) => resolve(folder, path)).filter(isFile));
}

/** The file that Node runs or imports for this path. TypeScript writes `./a.js` for a.ts. */
export function scriptAt(path: string): string[] {
  const manifest = tryParseJson(contentOf(join(path, "package.json")));
  const main = isObject(manifest) && typeof manifest.main === "string" ? [join(path, manifest.main)] : [];
  const candidates = [...main, ...SCRIPT_ENDINGS.map((ending) => path + ending), path.replace(/js(x?)$/, "ts$1")];
  return candidates.filter(isFile).slice(0, 1);
}

export function pythonModuleAt(folder: string, module: string): string[] {
  const path = join(folder, ...module.split("."));
  return [`${path}.py`, join(path, "__init__.py"), join(path, "__main__.py")].filter(isFile);
}
