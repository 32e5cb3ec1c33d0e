import { basename, dirname, join, resolve } from "node:path";
import { fingerprint, isObject, type JsonObject } from "../core/json.js";
import { slug } from "../core/text.js";
import { codeDigest, fileDigest, isCode, isFile, pythonModuleAt, scriptAt, sizeOfFile } from "./code-files.js";
import { JsoncFile } from "./jsonc-file.js";
import { Variables } from "./mcp-variables.js";

/** Interpreters and launchers are not hashed, since upgrading one does not change the user's server. */
const RUNTIME =
  /^(node(js)?|np[mx]|bunx?|deno|tsx|python[\d.]*|uvx?|ruby|php|java|dotnet|docker|env|(ba|z)?sh)(\.exe)?$/;
/**
 * Files that hold keys are left out of the hash: rotating a key does not change the server, and the gate may run
 * without it.
 */
const KEY_FILE = /^\.env|\.(env|pem|key)$/i;
const MOST_DATA_BYTES = 32 * 2 ** 20;

/** What one of the user's servers is made from. */
export interface ServerSource {
  /** As the config spells it. */
  name: string;
  /** A hash of how it is started or reached. */
  entry: string;
  /** A hash of the local code that its command and arguments name, if any. */
  code?: string;
  /** A hash of each other file that they name, by the argument. */
  files: Record<string, string>;
  /** The paths that arguments with a variable in them stand for. */
  named: Record<string, string>;
}

/** Reads an MCP config without starting a server or needing its keys. `named` stands in for variables that are not set. */
export function serverSources(path: string, named: Record<string, string> = {}): ServerSource[] {
  const { value } = new JsoncFile(path);
  const folder = dirname(resolve(path));
  const project = [".vscode", ".cursor"].includes(basename(folder)) ? dirname(folder) : folder;
  const { mcpServers, servers, mcp } = isObject(value) ? value : ({} as JsonObject);
  return [mcpServers, servers, isObject(mcp) && mcp.servers]
    .filter(isObject)
    .flatMap((section) => Object.entries(section))
    .flatMap(([name, entry]) => (isObject(entry) && !entry.disabled ? [sourceOf(name, entry, project, named)] : []));
}

export function sourceNamed(sources: ServerSource[], server: string): ServerSource | undefined {
  return sources.find(({ name }) => slug(name) === slug(server));
}

function sourceOf(name: string, entry: JsonObject, project: string, known: Record<string, string>): ServerSource {
  const { command, args, env, envFile, cwd, url, headers } = entry;
  const named: Record<string, string> = {};
  function pathOf(word: string, from: string): string {
    try {
      const path = resolve(from, new Variables(project, name).fill(word));
      // Only a path that exists is kept: any other value may be a key.
      if (word.includes("${") && (word === cwd || isFile(path))) named[word] = path;
      return path;
    } catch {
      return known[word] ?? resolve(from, word);
    }
  }
  const folder = pathOf(String(cwd ?? "."), project);
  const program = String(command ?? "");
  // A file may follow `--flag=`, or stand in the text of `sh -c`.
  const words = (Array.isArray(args) ? args.map(String) : []).flatMap((arg) =>
    isFile(pathOf(arg, folder)) ? [arg] : arg.split(/[\s="';&]+/).filter(Boolean),
  );
  const code = program.includes("/") && !RUNTIME.test(basename(program)) ? [pathOf(program, folder)] : [];
  const files: Record<string, string> = {};
  let base = folder;
  for (const [index, word] of words.entries()) {
    const [before, path] = [basename(words[index - 1] ?? program), pathOf(word, base)];
    if (["--directory", "cd"].includes(before)) base = path;
    else if (before === "-m") code.push(...[base, join(base, "src")].flatMap((root) => pythonModuleAt(root, word)));
    else if (/^(node|tsx|bun)$/.test(before)) code.push(...scriptAt(path));
    else if (!isFile(path) || RUNTIME.test(basename(path)) || KEY_FILE.test(basename(path))) continue;
    else if (isCode(path)) code.push(path);
    else if ((sizeOfFile(path) ?? 0) <= MOST_DATA_BYTES) files[word] = fileDigest(path);
  }
  const present = code.filter(isFile);
  return {
    name,
    entry: fingerprint({ command, args, env, envFile, cwd, url, headers }),
    code: present.length > 0 ? codeDigest(present) : undefined,
    files,
    named,
  };
}
