import { lstatSync, mkdirSync, readdirSync, readFileSync, type Stats, writeFileSync } from "node:fs";
import { join } from "node:path";
import { emptyFolder, removeTree } from "../system/scratch.js";
import type { Blueprint } from "./blueprint.js";
import { modeOf } from "./history.js";

/** Whatever is done to a file or a folder moves its change time, and no program can set that back. */
const stampOf = ({ ino, mode, ctimeMs }: Stats) => `${ino}/${mode}/${ctimeMs}`;

/** Plants blueprints in one workspace, trial after trial. What the last trial left untouched is not written again. */
export class Planter {
  readonly #stamps = new Map<string, string>();

  constructor(private readonly workspace: string) {}

  plant({ files, folders }: Pick<Blueprint, "files" | "folders">): void {
    const untouched = new Set<string>();
    const wantedFolders = new Set(["", ...folders]);
    const prune = (path: string): boolean => {
      const stats = lstatSync(this.#at(path), { throwIfNoEntry: false });
      if (!stats || stampOf(stats) !== this.#stamps.get(path)) return false;
      // Change times are coarse, so a file's bytes are compared too.
      const isWanted = stats.isDirectory()
        ? wantedFolders.has(path)
        : files.get(path)?.equals(readFileSync(this.#at(path)));
      if (!isWanted) return false;
      untouched.add(path);
      for (const name of stats.isDirectory() ? readdirSync(this.#at(path)) : [])
        if (!prune(join(path, name))) removeTree(this.#at(join(path, name)));
      return true;
    };
    if (!prune("")) emptyFolder(this.workspace);
    for (const folder of folders) if (!untouched.has(folder)) mkdirSync(this.#at(folder));
    for (const [path, bytes] of files)
      if (!untouched.has(path)) writeFileSync(this.#at(path), bytes, { mode: modeOf(path) });
    this.#stamps.clear();
    for (const path of [...wantedFolders, ...files.keys()]) this.#stamps.set(path, stampOf(lstatSync(this.#at(path))));
  }

  #at(path: string): string {
    return join(this.workspace, path);
  }
}
