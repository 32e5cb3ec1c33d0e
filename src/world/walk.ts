import { lstatSync, readdirSync, type Stats } from "node:fs";
import { codeOf } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";

export interface Walk {
  entries: { path: string; stats: Stats }[];
  /** Where the walk could not look, and why. */
  skipped: { path: string; why: string }[];
}

/** Lists a tree that the model can write to, never following a link. Paths are relative to `root`. */
export function walk(root: string): Walk {
  const found: Walk = { entries: [], skipped: [] };
  const visit = (folder: string, depth: number): void => {
    if (depth > LIMITS.folderDepth) {
      found.skipped.push({ path: folder, why: `folders nest over ${LIMITS.folderDepth} deep` });
      return;
    }
    try {
      for (const name of readdirSync(`${root}/${folder}`)) {
        if (found.entries.length >= LIMITS.worldEntries) {
          found.skipped.push({ path: folder, why: `there are over ${LIMITS.worldEntries} files and folders` });
          return;
        }
        const path = folder ? `${folder}/${name}` : name;
        const stats = lstatSync(`${root}/${path}`, { throwIfNoEntry: false });
        if (stats) found.entries.push({ path, stats });
        else found.skipped.push({ path, why: "its name is not UTF-8" });
        if (stats?.isDirectory()) visit(path, depth + 1);
      }
    } catch (error) {
      found.skipped.push({ path: folder, why: `it cannot be listed (${codeOf(error)})` });
    }
  };
  visit("", 0);
  return found;
}
