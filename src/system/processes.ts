import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { codeOf } from "../core/errors.js";

const STDERR_STORED = 4_000;
const STDERR_SHOWN = 600;
const PAGE_BYTES = 4_096;

const owned = new Set<OwnedProcess>();

export interface Launch {
  command: string;
  args: string[];
  /** The whole environment. Nothing is inherited. */
  env: Record<string, string>;
  cwd?: string;
}

export function launch({ command, args, env, cwd }: Launch): OwnedProcess {
  return new OwnedProcess(command, args, { env, cwd, stdio: "pipe" });
}

/** A child in a process group of its own, so that ending it also ends whatever it started. */
export class OwnedProcess {
  readonly child: ChildProcess;
  /** Resolves, with how it ended, once it has. */
  readonly ended: Promise<string>;
  /** It was still running when `stop` was called. */
  wasStopped = false;
  #stderr = "";

  /** `env` is required: a child never inherits our environment, where real keys are. */
  constructor(command: string, args: string[], options: SpawnOptions & { env: Record<string, string> }) {
    this.child = spawn(command, args, { ...options, detached: true });
    owned.add(this);
    this.child.stdin?.on("error", () => {});
    this.child.stderr?.on("data", (chunk: Buffer) => {
      this.#stderr = (this.#stderr + chunk.subarray(-STDERR_STORED).toString()).slice(-STDERR_STORED);
    });
    this.ended = new Promise<string>((resolve) => {
      this.child.on("error", (error) =>
        resolve(codeOf(error) === "ENOENT" ? `${command} was not found` : error.message),
      );
      this.child.once("exit", () => this.kill());
      // Pipes close after the exit, unless a process outside the group holds them.
      const finish = (code: number | null, signal: string | null) =>
        resolve(signal ? `it was ended by ${signal}` : `it exited with status ${code}`);
      this.child.once("close", finish);
      this.child.once("exit", (code, signal) => setTimeout(finish, 500, code, signal).unref());
    });
  }

  /** The end of what it wrote to stderr. */
  get stderr(): string {
    return this.#stderr.trim();
  }

  /** Waits for it to end, and says how: `it exited with status 1; its stderr ends: ...`. */
  async describeExit(): Promise<string> {
    const how = await this.ended;
    return how + this.stderrNote;
  }

  /** The end of its stderr, for a message. It starts at a whole word, since half a key could not be masked. */
  get stderrNote(): string {
    const tail =
      this.stderr.length > STDERR_SHOWN ? this.stderr.slice(-STDERR_SHOWN).replace(/^\S*\s*/, "") : this.stderr;
    return tail ? `; its stderr ends: ${tail}` : "";
  }

  /** Ends its input, and kills it if it has not exited in `graceMs`. */
  async stop(graceMs: number): Promise<void> {
    this.wasStopped ||= this.child.exitCode === null && this.child.signalCode === null && this.child.pid !== undefined;
    if (graceMs === 0) this.kill();
    this.child.stdin?.end();
    const timer = setTimeout(() => this.kill(), graceMs);
    await this.ended;
    clearTimeout(timer);
  }

  kill(): void {
    if (owned.delete(this) && this.child.pid !== undefined) kill(-this.child.pid);
  }
}

export function killOwned(): void {
  for (const running of owned) running.kill();
}

export function kill(pid: number): void {
  try {
    process.kill(pid, "SIGKILL");
  } catch {
    // It has gone already.
  }
}

export function isAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
  return !/\) Z /.test(readProc(`/proc/${pid}/stat`));
}

/** A file under /proc, or nothing if the process has gone or the system has no /proc. */
export function readProc(file: string): string {
  try {
    return readFileSync(file, "latin1");
  } catch {
    return "";
  }
}

/** `folder` is a process's folder under /proc. */
export function residentBytes(folder: string): number {
  return Number(readProc(`${folder}/statm`).split(" ")[1] ?? 0) * PAGE_BYTES;
}
