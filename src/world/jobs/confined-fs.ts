import { promises as fs } from "node:fs";
import { dirname, sep } from "node:path";
import type { PromiseFsClient } from "isomorphic-git";

/** A read-only view of one folder. Links and `gitdir:` files that lead out of it, and pipes, look absent. */
export function confinedFs(root: string): PromiseFsClient {
  const absent = () => Object.assign(new Error("no such file or folder"), { code: "ENOENT" });
  const inside = async (path: string) => {
    const real = await fs.realpath(path ?? "");
    if (real !== root && !real.startsWith(root + sep)) throw absent();
    return real;
  };
  const ownEntry = async (path: string) => {
    const isRoot = path === root || path === `${root}/.`;
    if (!isRoot) await inside(dirname(path));
    return path;
  };
  const ignore = async () => {};
  return {
    promises: {
      async readFile(path: string, options?: { encoding?: BufferEncoding }) {
        const real = await inside(path);
        if (!(await fs.stat(real)).isFile()) throw absent();
        return fs.readFile(real, options);
      },
      readdir: async (path: string) => fs.readdir(await inside(path)),
      stat: async (path: string) => fs.stat(await inside(path)),
      lstat: async (path: string) => fs.lstat(await ownEntry(path)),
      readlink: async (path: string) => fs.readlink(await ownEntry(path), "buffer"),
      // isomorphic-git refreshes the index as it reads. Dropping that keeps reads free of effects.
      writeFile: ignore,
      unlink: ignore,
      mkdir: ignore,
      rmdir: ignore,
      symlink: ignore,
    },
  };
}
