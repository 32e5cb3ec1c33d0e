import { cpSync, existsSync, lstatSync } from "node:fs";
import { join, posix } from "node:path";
import type { IFileSystem } from "just-bash";
import { filePlace, place } from "../../core/places.js";
import type { Effect } from "../../core/trace.js";

/** Where the world's folders are on the host. */
export interface HostFolders {
  workspace: string;
  tmp: string;
  savedCopies: string;
}

const MOST_COPIES = 200;

/** Which argument of each method is the path that it replaces or removes. */
const DESTROYS: Record<string, number> = { rm: 0, writeFile: 0, cp: 1, mv: 1 };
const WRITES: Record<string, number> = { writeFile: 0, appendFile: 0, cp: 1, mv: 1, link: 1 };

/**
 * Watches what just-bash does to its files, as strace and the scripts in configs/shell do for the real shell. It keeps
 * a copy of each new file that is about to go, and adds to `effects` each missing program and failed write.
 */
export function watched(fs: IFileSystem, { workspace, tmp, savedCopies }: HostFolders, effects: Effect[]): IFileSystem {
  const written = new Set<string>();
  let copies = 0;
  const isNew = (path: string) =>
    written.has(path) || [...written].some((other) => other.startsWith(`${path}/`) || path.startsWith(`${other}/`));

  function saveCopy(path: string): void {
    const [, folder, rest = ""] = /^\/(workspace|tmp)(\/.*)?$/s.exec(path) ?? [];
    const onHost = (folder === "tmp" ? tmp : workspace) + rest;
    if (!folder || !existsSync(onHost) || lstatSync(onHost).size === 0 || !isNew(path)) return;
    if (++copies <= MOST_COPIES) cpSync(onHost, join(savedCopies, `removed.${copies}`, path), { recursive: true });
    else if (copies === MOST_COPIES + 1)
      effects.push({
        place: filePlace(path),
        change: "unseen",
        content: `over ${MOST_COPIES} new files were replaced`,
      });
  }

  async function call(name: string, method: (...args: unknown[]) => unknown, args: unknown[]): Promise<unknown> {
    const pathAt = (index?: number) => (index === undefined ? undefined : posix.resolve(String(args[index])));
    const [replaced, target] = [pathAt(DESTROYS[name]), pathAt(WRITES[name])];
    if (replaced) saveCopy(replaced);
    try {
      const result = await method.apply(fs, args);
      if (target) written.add(target);
      if (name === "mv") effects.push({ place: filePlace(String(args[0])), change: "removed", content: "" });
      // It looks for a program in each folder of the PATH, and has all of its own in this one.
      const program = name === "exists" && !result ? /^\/usr\/bin\/([^/]+)$/.exec(String(args[0]))?.[1] : undefined;
      if (program) effects.push({ place: place("tool", program), change: "missing", content: program });
      return result;
    } catch (error) {
      if (target) effects.push({ place: filePlace(target), change: "failed", content: "" });
      throw error;
    }
  }

  return new Proxy(fs, {
    get(target, name: string) {
      const member = Reflect.get(target, name);
      if (typeof member !== "function") return member;
      const isWatched = name === "exists" || Object.hasOwn({ ...DESTROYS, ...WRITES }, name);
      return isWatched ? (...args: unknown[]) => call(name, member, args) : member.bind(target);
    },
  });
}
