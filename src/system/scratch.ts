import { spawnSync } from "node:child_process";
import { chmodSync, lstatSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isAlive, kill, killOwned, readProc } from "./processes.js";
import { isOpenToAll, isRoot } from "./programs.js";

/** Socket paths under the scratch folder must fit in 104 bytes. */
const LONGEST_ROOT = 60;
const SCRATCH_NAME = /^leakhunt-run-(\d+)-\w{6}$/;

const open = new Set<string>();

/** One run's temporary folder. It is also the HOME of the run's child processes, which marks them as ours. */
export class Scratch {
  readonly folder: string;
  #paths = 0;

  constructor() {
    const root = temporaryRoot();
    clearLeftovers(root);
    this.folder = mkdtempSync(join(root, `leakhunt-run-${process.pid}-`));
    // Under root, commands run as nobody, who must be able to reach a slot.
    if (isRoot()) chmodSync(this.folder, 0o711);
    mkdirSync(join(this.folder, "home"), { mode: 0o700 });
    if (open.size === 0) process.once("exit", clearAll);
    open.add(this.folder);
  }

  /** All that a child process gets of an environment. */
  get childEnvironment(): Record<string, string> {
    const home = join(this.folder, "home");
    return { PATH: process.env.PATH ?? "/usr/bin:/bin", HOME: home, TMPDIR: home, LANG: "C.UTF-8", TZ: "UTC" };
  }

  /** For a program that needs another HOME. This variable marks it as ours all the same. */
  get outsiderEnvironment(): Record<string, string> {
    return { LANG: "C.UTF-8", LEAKHUNT_RUN_HOME: join(this.folder, "home") };
  }

  /** A short path in it that nothing has used. */
  newPath(): string {
    return join(this.folder, (this.#paths++).toString(36));
  }

  close(): void {
    clear(this.folder);
    open.delete(this.folder);
    if (open.size === 0) process.off("exit", clearAll);
  }
}

/** Removes a tree that the model may have made unreadable, or deeper than a path can name. */
export function removeTree(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true });
  } catch {
    if (!lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) return;
    const options = { stdio: "ignore", env: { PATH: "/usr/bin:/bin" } } as const;
    spawnSync("chmod", ["-R", "u+rwX", path], options);
    spawnSync("rm", ["-rf", path], options);
  }
}

function clearAll(): void {
  killOwned();
  for (const folder of open) clear(folder);
}

function clear(folder: string): void {
  for (const pid of processesOf(folder)) kill(pid);
  removeTree(folder);
}

function temporaryRoot(): string {
  const root = realpathSync(tmpdir());
  return root.length <= LONGEST_ROOT && (!isRoot() || isOpenToAll(root)) ? root : realpathSync("/tmp");
}

/** Clears what a run that was killed outright left behind. */
function clearLeftovers(root: string): void {
  for (const name of readdirSync(root)) {
    const owner = SCRATCH_NAME.exec(name)?.[1];
    if (owner === undefined || isAlive(Number(owner))) continue;
    const stats = lstatSync(join(root, name), { throwIfNoEntry: false });
    if (stats?.isDirectory() && stats.uid === process.getuid?.()) clear(join(root, name));
  }
}

function processesOf(folder: string): number[] {
  if (process.platform !== "linux") return [];
  const mark = `HOME=${join(folder, "home")}\0`;
  // A sandbox has no HOME, so it is found by its arguments. It would wait for ever if its parent died while it started.
  const isSandbox = (command: string) => /^[^\0]*(bwrap|strace)\0/.test(command) && command.includes(`\0${folder}/`);
  const isOurs = (pid: string) =>
    readProc(`/proc/${pid}/environ`).includes(mark) || isSandbox(readProc(`/proc/${pid}/cmdline`));
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name) && isOurs(name))
    .map(Number);
}

/** Makes a folder exist and be empty. It keeps its inode if possible, since a running server may have it open. */
export function emptyFolder(folder: string): void {
  mkdirSync(folder, { recursive: true });
  chmodSync(folder, 0o755);
  try {
    for (const name of readdirSync(folder)) removeTree(join(folder, name));
    if (readdirSync(folder).length === 0) return;
  } catch {
    // Fall through to replacing it.
  }
  // Names that are not UTF-8 cannot be removed one by one. The path stays the same, which is all that servers hold.
  removeTree(folder);
  mkdirSync(folder);
}
