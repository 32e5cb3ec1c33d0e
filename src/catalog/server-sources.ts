import { basename, join, resolve } from "node:path";
import { fingerprint } from "../core/json.js";
import { slug } from "../core/text.js";
import { type DeclaredServer, readClientConfig } from "./clients/client-config.js";
import { withSplitCommand } from "./clients/command-line.js";
import { ENTRY_KEYS } from "./clients/entry.js";
import { codeDigest, fileDigest, isCode, isFile, pythonModuleAt, scriptAt, sizeOfFile } from "./code-files.js";
import { type VariableScope, Variables } from "./mcp-variables.js";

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
  const { servers, scope } = readClientConfig(path);
  return servers.map((server) => sourceOf(server, scope, named));
}

export function sourceNamed(sources: ServerSource[], server: string): ServerSource | undefined {
  return sources.find(({ name }) => slug(name) === slug(server));
}

/** A hash of the keys that decide what a server is and offers. */
function entryDigest({ written, entry, choice }: DeclaredServer): string {
  const keys = ENTRY_KEYS.filter((key) => !["type", "disabled", "enabled"].includes(key));
  const deciding = Object.fromEntries(keys.map((key) => [key, written[key]]));
  return fingerprint({ ...deciding, choice, isSse: entry.isSse || undefined });
}

function sourceOf(server: DeclaredServer, scope: VariableScope, known: Record<string, string>): ServerSource {
  const { name, where, entry } = server;
  const { cwd } = entry;
  const named: Record<string, string> = {};
  function pathOf(word: string, from: string): string {
    try {
      const path = resolve(from, new Variables(scope, where).path(word));
      // Only a path that exists is kept: any other value may be a key.
      if (/[${]/.test(word) && (word === cwd || isFile(path))) named[word] = path;
      return path;
    } catch {
      return known[word] ?? resolve(from, word);
    }
  }
  const folder = pathOf(cwd ?? ".", scope.project);
  const { command: program = "", args } = withSplitCommand(entry, folder, (word) => pathOf(word, folder));
  // A file may follow `--flag=`, or stand in the text of `sh -c`.
  const words = args.flatMap((arg) => (isFile(pathOf(arg, folder)) ? [arg] : arg.split(/[\s="';&]+/).filter(Boolean)));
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
    entry: entryDigest(server),
    code: present.length > 0 ? codeDigest(present) : undefined,
    files,
    named,
  };
}
