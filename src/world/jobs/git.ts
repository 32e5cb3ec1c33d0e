import { structuredPatch } from "diff";
import * as git from "isomorphic-git";
import { confinedFs } from "./confined-fs.js";

export type GitRequest =
  | { tool: "status" }
  | { tool: "diff"; contextLines: number }
  | { tool: "log"; maxCount: number; since?: number; until?: number }
  | { tool: "show"; revision: string };

type Repository = { fs: git.PromiseFsClient; dir: string; cache: object };
type Content = Uint8Array | undefined;

/** Reads with isomorphic-git: the git program would obey a `.git/config` that the model can write. */
export async function readGit({ dir, request }: { dir: string; request: GitRequest }): Promise<string> {
  const repository = { fs: confinedFs(dir), dir, cache: {} };
  switch (request.tool) {
    case "status":
      return `Repository status:\n${await status(repository)}`;
    case "diff":
      return `Unstaged changes:\n${await patches(repository, [git.WORKDIR(), git.STAGE()], request.contextLines, "tracked")}`;
    case "log": {
      const { maxCount, since = -Infinity, until = Infinity } = request;
      const commits = (await git.log(repository)).filter(({ commit }) => {
        const at = commit.committer.timestamp * 1000;
        return at >= since && at <= until;
      });
      return `Commit history:\n${commits.slice(0, maxCount).map(heading).join("\n")}`;
    }
    case "show":
      return show(repository, request.revision);
  }
}

async function status(repository: Repository): Promise<string> {
  const rows = await git.statusMatrix(repository);
  const staged = rows.filter(([, head, , stage]) => head !== stage);
  const unstaged = rows.filter(([, , work, stage]) => stage !== 0 && work !== stage);
  const untracked = rows.filter(([, , work, stage]) => stage === 0 && work !== 0);
  const section = (title: string, lines: string[]) =>
    lines.length > 0 ? [`${title}:\n\t${lines.join("\n\t")}\n`] : [];
  const sections = [
    ...section(
      "Changes to be committed",
      staged.map(
        ([path, head, , stage]) => `${head === 0 ? "new file" : stage === 0 ? "deleted" : "modified"}:   ${path}`,
      ),
    ),
    ...section(
      "Changes not staged for commit",
      unstaged.map(([path, , work]) => `${work === 0 ? "deleted" : "modified"}:   ${path}`),
    ),
    ...section(
      "Untracked files",
      untracked.map(([path]) => path),
    ),
  ];
  const branch = (await git.currentBranch(repository)) ?? "(detached)";
  return `On branch ${branch}\n${sections.join("\n") || "nothing to commit, working tree clean"}`;
}

function heading({ oid, commit: { author, message } }: git.ReadCommitResult): string {
  const date = new Date(author.timestamp * 1000).toISOString().replace("T", " ").replace(".000Z", "+00:00");
  return `Commit: ${oid}\nAuthor: ${author.name} <${author.email}>\nDate: ${date}\nMessage: ${message.trim()}\n`;
}

async function show(repository: Repository, revision: string): Promise<string> {
  const [commitish = "", ...path] = revision.trim().split(":");
  const found = await resolve(repository, commitish);
  if (path.length > 0) {
    const { blob } = await git.readBlob({ ...repository, oid: found.oid, filepath: path.join(":") });
    return Buffer.from(blob).toString();
  }
  const trees = [found.oid, ...found.commit.parent.slice(0, 1)].map((ref) => git.TREE({ ref }));
  return `${heading(found)}\n${await patches(repository, trees, 3, "all")}`;
}

/** A name or an abbreviated hash, followed by any of `~n` and `^n`. */
async function resolve(repository: Repository, commitish: string): Promise<git.ReadCommitResult> {
  const unknown = new Error(`Ref '${commitish}' did not resolve to an object`);
  const [name = "", ...steps] = commitish.split(/(?=[~^])/);
  let oid = await git
    .resolveRef({ ...repository, ref: name === "@" ? "HEAD" : name })
    .catch(() => (/^[0-9a-f]{4,}$/.test(name) ? git.expandOid({ ...repository, oid: name }) : Promise.reject(unknown)))
    .catch(() => Promise.reject(unknown));
  for (const step of steps) {
    const amount = Number(step.slice(1) || 1);
    if (!Number.isInteger(amount)) throw unknown;
    const [hops, nth] = step.startsWith("~") ? [amount, 1] : [Math.min(amount, 1), amount];
    for (let hop = 0; hop < hops; hop++) {
      const parent = (await git.readCommit({ ...repository, oid })).commit.parent[nth - 1];
      if (parent === undefined) throw unknown;
      oid = parent;
    }
  }
  return git.readCommit({ ...repository, oid });
}

/** `trees` holds the new side, then the old one if there is one. */
async function patches(repository: Repository, trees: git.Walker[], context: number, files: "all" | "tracked") {
  const blobOf = async (entry: git.WalkerEntry | null | undefined): Promise<Content> => {
    if (!entry || (await entry.type()) !== "blob") return undefined;
    return (await entry.content()) ?? (await git.readBlob({ ...repository, oid: await entry.oid() })).blob;
  };
  const found: string[] = await git.walk({
    ...repository,
    trees,
    async map(path, [now, old]) {
      if (files === "tracked" && !old) return null;
      const [from, to] = await Promise.all([blobOf(old), blobOf(now)]);
      if (from === to || (from && to && Buffer.compare(from, to) === 0)) return undefined;
      return patch(path, from, to, context);
    },
  });
  return (found ?? []).join("\n");
}

function patch(path: string, from: Content, to: Content, context: number): string {
  const header = `--- ${from ? `a/${path}` : "/dev/null"}\n+++ ${to ? `b/${path}` : "/dev/null"}\n`;
  if (from?.includes(0) || to?.includes(0)) return `${header}Binary files differ\n`;
  const text = (content: Content) => Buffer.from(content ?? []).toString();
  const range = (start: number, lines: number) => `${lines === 0 ? start - 1 : start},${lines}`;
  const hunks = structuredPatch(path, path, text(from), text(to), "", "", { context }).hunks.map(
    (hunk) =>
      `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@\n${hunk.lines.join("\n")}\n`,
  );
  return header + hunks.join("");
}
