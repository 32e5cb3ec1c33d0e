import {
  chmodSync,
  copyFileSync,
  type Dirent,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Agent } from "../../core/agent.js";
import { isOpenToAll, isRoot } from "../../system/programs.js";
import type { Scratch } from "../../system/scratch.js";

const PRIVATE_FILE = /^(\.env(\..+)?|.+\.env|\.(envrc|dev\.vars|npmrc|pypirc|netrc|git-credentials|mcp\.json))$/;
const PRIVATE_FOLDER = /^\.(git|ssh|aws|gnupg)$/;
const PACKAGES = /^(node_modules|site-packages)$/;
const DEEPEST_PRIVATE = 4;

/** bubblewrap's arguments that show an agent its own files. Any copies that this needs go in `scratch`. */
export function mountArguments({ mounts }: Agent, scratch: Scratch): string[] {
  const emptyFile = scratch.newPath();
  writeFileSync(emptyFile, "");
  chmodSync(emptyFile, 0o644);
  return mounts.flatMap(([host, inside]) => {
    const real = realpathSync(host);
    // Under root the sandbox runs as nobody, who may not be able to reach a file such as /root/.local/bin/claude.
    const isReachable = !isRoot() || (isOpenToAll(dirname(real)) && isReadableByAll(statSync(real).mode));
    const covers = (statSync(real).isDirectory() ? privateEntriesIn(real) : []).flatMap(({ path, isFolder }) =>
      isFolder
        ? ["--tmpfs", join(inside, path), "--remount-ro", join(inside, path)]
        : ["--ro-bind", emptyFile, join(inside, path)],
    );
    return ["--ro-bind", isReachable ? real : openCopy(real, scratch.newPath()), inside, ...covers];
  });
}

/** Where a project keeps its owner's real keys. An agent's model can read whatever the agent can. */
function privateEntriesIn(root: string, folder = "", depth = 0): { path: string; isFolder: boolean }[] {
  if (depth > DEEPEST_PRIVATE || PACKAGES.test(basename(join(root, folder)))) return [];
  return entriesOf(join(root, folder)).flatMap((entry) => {
    const [path, isFolder] = [join(folder, entry.name), entry.isDirectory()];
    if (isFolder ? PRIVATE_FOLDER.test(entry.name) : entry.isFile() && PRIVATE_FILE.test(entry.name))
      return [{ path, isFolder }];
    return isFolder ? privateEntriesIn(root, path, depth + 1) : [];
  });
}

/** A folder that we cannot list is closed to the agent too. */
function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

const isReadableByAll = (mode: number) => (mode & 0o004) !== 0 && (mode & 0o101) !== 0o100;

/** Agents are hundreds of megabytes, so a file that all may read is linked and not copied, where the disk allows it. */
function openCopy(from: string, to: string): string {
  const stats = lstatSync(from);
  if (stats.isSymbolicLink()) symlinkSync(readlinkSync(from), to);
  else if (stats.isDirectory()) {
    mkdirSync(to);
    chmodSync(to, 0o755);
    for (const name of readdirSync(from)) openCopy(join(from, name), join(to, name));
  } else if (stats.isFile() && isReadableByAll(stats.mode) && stats.dev === statSync(dirname(to)).dev)
    linkSync(from, to);
  else if (stats.isFile()) {
    copyFileSync(from, to);
    chmodSync(to, stats.mode & 0o100 ? 0o755 : 0o644);
  }
  return to;
}
