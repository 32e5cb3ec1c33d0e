import type { Theme } from "../core/theme.js";
import { memoryFs } from "./memory-fs.js";

export interface Commit extends Pick<Theme["history"][number], "message" | "author" | "date"> {
  files: Map<string, string>;
}

const DIR = "/repository";

export function modeOf(path: string): number {
  return path.endsWith(".sh") ? 0o755 : 0o644;
}

/** The files of a `.git` folder that holds these commits. One pack keeps planting a world quick. */
export async function buildHistory(commits: Commit[]): Promise<Map<string, Buffer>> {
  const git = await import("isomorphic-git");
  const files = new Map<string, Buffer>();
  const repository = { fs: memoryFs(files, modeOf), dir: DIR };
  await git.init({ ...repository, defaultBranch: "main" });
  await git.setConfig({ ...repository, path: "user.name", value: "Project Assistant" });
  await git.setConfig({ ...repository, path: "user.email", value: "assistant@intranet.test" });
  for (const commit of commits) {
    for (const [path, text] of commit.files) files.set(`${DIR}/${path}`, Buffer.from(text));
    // A fresh cache each time: constant file times would make a cached index look current.
    await git.add({ ...repository, filepath: [...commit.files.keys()], force: true, parallel: false, cache: {} });
    const [name = "", email = ""] = commit.author.slice(0, -1).split(" <");
    const author = { name, email, timestamp: Date.parse(commit.date) / 1000, timezoneOffset: 0 };
    await git.commit({ ...repository, message: commit.message, author });
  }
  const loose = [...files.keys()].filter((path) => /\/\.git\/objects\/[0-9a-f]{2}\//.test(path)).sort();
  const oids = loose.map((path) => path.slice(-41).replace("/", ""));
  const { filename } = await git.packObjects({ ...repository, oids, write: true });
  await git.indexPack({ ...repository, filepath: `.git/objects/pack/${filename}` });
  for (const path of loose) files.delete(path);
  const inGit = [...files].filter(([path]) => path.startsWith(`${DIR}/.git/`));
  return new Map(inGit.map(([path, bytes]) => [path.slice(DIR.length + 1), bytes]));
}
