import { posix } from "node:path";
import ignore from "ignore";
import { LIMITS } from "../core/limits.js";
import type { SecretFiles } from "./secret-files.js";

/** How git regards a file. The guard reads git's files and does not run it, since a repository's config can run programs. */
export function standingInGit(path: string, files: SecretFiles): "tracked" | "ignored" | "new" {
  let isIgnored = false;
  for (let folder = posix.dirname(path); ; folder = posix.dirname(folder)) {
    const name = posix.relative(folder, path);
    const rules = [".gitignore", ".git/info/exclude"].map((file) => files.textOf(posix.join(folder, file)) ?? "");
    isIgnored ||= ignore().add(rules.join("\n")).ignores(name);
    const index = files.textOf(posix.join(folder, ".git/index"), LIMITS.guardFolderBytes);
    // In the index a name follows its length, and ends with a zero.
    if (index?.includes(`${String.fromCharCode(Buffer.byteLength(name))}${name}\0`)) return "tracked";
    if (index !== undefined || folder === "/") return isIgnored ? "ignored" : "new";
  }
}
