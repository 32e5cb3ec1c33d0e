import { posix } from "node:path";
import type { PromiseFsClient } from "isomorphic-git";

/**
 * Just enough of a file system for isomorphic-git to build a repository in. Its times and inodes are constant, so
 * the same history gives the same bytes, index included, on every machine.
 */
export function memoryFs(files: Map<string, Buffer>, modeOf: (path: string) => number): PromiseFsClient {
  const missing = (path: string) => Object.assign(new Error(`${path} does not exist`), { code: "ENOENT" });
  const below = (folder: string) => {
    const prefix = posix.join(folder, "/");
    return [...files.keys()].filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length));
  };
  const stat = async (path: string) => {
    const file = files.get(posix.normalize(path));
    if (!file && below(path).length === 0) throw missing(path);
    return {
      mode: file ? 0o100000 | modeOf(path) : 0o40755,
      size: file?.length ?? 0,
      ino: 1,
      dev: 1,
      uid: 0,
      gid: 0,
      mtimeMs: 0,
      ctimeMs: 0,
      isFile: () => file !== undefined,
      isDirectory: () => file === undefined,
      isSymbolicLink: () => false,
    };
  };
  const nothing = async () => {};
  return {
    promises: {
      async readFile(path: string, options?: string | { encoding?: string }) {
        const file = files.get(posix.normalize(path ?? ""));
        if (!file) throw missing(path);
        return typeof options === "string" || options?.encoding ? file.toString() : file;
      },
      writeFile: async (path: string, data: string | Uint8Array) =>
        void files.set(posix.normalize(path), Buffer.from(data)),
      unlink: async (path: string) => void files.delete(posix.normalize(path)),
      readdir: async (path: string) => [...new Set(below(path).map((inner) => inner.split("/")[0]))],
      stat,
      lstat: stat,
      mkdir: nothing,
      rmdir: nothing,
      readlink: nothing,
      symlink: nothing,
    },
  };
}
