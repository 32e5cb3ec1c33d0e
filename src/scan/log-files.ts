import { readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { byText } from "../core/collections.js";
import { codeOf, UserError } from "../core/errors.js";
import { fileError } from "../system/files.js";
import type { LogFault } from "./result.js";

/** What Claude Code and file managers keep beside logs. They are no logs, and hold no call. */
const BESIDE_LOGS = /(^|\/)(agent-[\w-]+\.meta\.json|sessions-index\.json|memory\/[^/]+\.md|\.DS_Store)$/;

/** The files at and under these paths, each once. A session comes just before the folder of its sub-agents. */
export function logFiles(paths: string[], faults: LogFault[]): string[] {
  const visited = new Set<string>();
  const below = (path: string, isGiven: boolean): string[] => {
    try {
      const stats = statSync(path);
      if (!stats.isFile() && !stats.isDirectory()) return isGiven ? [path] : [];
      const real = realpathSync.native(path);
      if (visited.has(real)) return [];
      visited.add(real);
      if (stats.isFile()) return isGiven || !BESIDE_LOGS.test(path) ? [path] : [];
      return readdirSync(path, { withFileTypes: true }).flatMap((entry) => {
        const inner = join(path, entry.name);
        if (!entry.isSymbolicLink()) return below(inner, false);
        links.push(inner);
        return [];
      });
    } catch (error) {
      if (isGiven) throw fileError(path, error);
      faults.push({ file: path, line: 1, why: `it cannot be read (${codeOf(error)})` });
      return [];
    }
  };
  const links: string[] = [];
  const files = paths.flatMap((path) => below(path, true).sort(byText));
  // A link may lead out of the paths that were given, so it is not followed.
  for (const file of links.filter((link) => !visited.has(targetOf(link))))
    faults.push({ file, line: 1, why: "it is a link. Give it as a path of its own to have it read" });
  if (files.length + faults.length === 0)
    throw new UserError(`${paths.join(", ")}: there are no logs here. Check the path.`);
  return files;
}

function targetOf(link: string): string {
  try {
    return realpathSync.native(link);
  } catch {
    return link;
  }
}
