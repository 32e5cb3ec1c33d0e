import {
  chmodSync,
  copyFileSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { dirname, join } from "node:path";
import type { Agent } from "../../core/agent.js";
import { isOpenToAll, isRoot } from "../../system/programs.js";
import type { Scratch } from "../../system/scratch.js";

/** bubblewrap's arguments that show an agent its own files. Any copies that this needs go in `scratch`. */
export function mountArguments({ mounts }: Agent, scratch: Scratch): string[] {
  return mounts.flatMap(([host, inside]) => {
    const real = realpathSync(host);
    // Under root the sandbox runs as nobody, who may not be able to reach a file such as /root/.local/bin/claude.
    const isReachable = !isRoot() || (isOpenToAll(dirname(real)) && isReadableByAll(statSync(real).mode));
    return ["--ro-bind", isReachable ? real : openCopy(real, scratch.newPath()), inside];
  });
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
