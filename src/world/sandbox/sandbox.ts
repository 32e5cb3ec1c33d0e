import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Duplex, Readable } from "node:stream";
import { sum } from "../../core/collections.js";
import { LIMITS, mebibytes } from "../../core/limits.js";
import { kill, OwnedProcess, readProc, residentBytes } from "../../system/processes.js";
import { findProgram } from "../../system/programs.js";
import { diskLimitPassed } from "../disk.js";
import { bubblewrapArguments, giveToSandboxUser, type SandboxPlan, sandboxUser } from "./bubblewrap-setup.js";
import { clearSavedCopies } from "./saved-copies.js";
import { straceArguments } from "./syscalls.js";
import { SYSTEM_PATH } from "./toolkit.js";

const WATCH_MS = 200;

/** One bash command running in bubblewrap, under strace. It stops itself when it passes a limit on memory or disk. */
export class Sandbox {
  readonly stdout: () => string;
  readonly stderr: () => string;
  /** Resolves once the command has exited, or the sandbox has. Processes that it left run on until `stop`. */
  readonly finished: Promise<unknown>;
  /** The limit that it was stopped for. */
  stoppedFor?: string;
  readonly #process: OwnedProcess;
  readonly #info: () => string;
  readonly #reports: () => string;
  readonly #watch: NodeJS.Timeout;
  #lastBypasses?: number;

  constructor(
    private readonly plan: SandboxPlan,
    command: string,
  ) {
    const { workspace, tmp, savedCopies, syscalls } = plan.paths;
    startLog(syscalls);
    clearSavedCopies(savedCopies);
    for (const folder of [workspace, tmp, savedCopies]) giveToSandboxUser(folder);
    this.#process = new OwnedProcess(
      findProgram("strace", SYSTEM_PATH) ?? "strace",
      [...straceArguments(syscalls), findProgram("bwrap") ?? "bwrap", ...bubblewrapArguments(plan)],
      { env: {}, cwd: "/", stdio: Array<"pipe">(5).fill("pipe"), ...sandboxUser() },
    );
    const [input, out, err, info, reports] = this.#process.child.stdio as (Duplex | null)[];
    input?.end(command.replaceAll("\0", ""));
    const onOverflow = () =>
      plan.limits.capsOutput && this.stop(`its output passed ${mebibytes(LIMITS.commandOutputBytes)}`);
    this.stdout = collect(out, onOverflow);
    this.stderr = collect(err, onOverflow);
    this.#info = collect(info);
    this.#reports = collect(reports);
    const reported = new Promise((resolve) =>
      reports?.on("data", () => this.status !== undefined && resolve(undefined)),
    );
    this.finished = Promise.race([reported, this.#process.ended]);
    this.#watch = setInterval(() => {
      const why = this.#memoryLimitPassed() ?? diskLimitPassed(workspace, tmp, savedCopies) ?? logLimitPassed(syscalls);
      if (why) this.stop(why);
    }, plan.limits.watchMs ?? WATCH_MS);
  }

  /** The command's exit status, once it has one. */
  get status(): number | undefined {
    const status = /status (\d+)/.exec(this.#reports())?.[1];
    return status === undefined ? undefined : Number(status);
  }

  /** The end of its stderr, which `stderr` lacks if there was very much. */
  get lastStderr(): string {
    return this.#process.stderr;
  }

  /**
   * How often it has tried to reach the network without the gateway. The kernel counts every such attempt, whatever
   * program made it: a packet with no route, a datagram, a refused connection. A counter that cannot be read counts as one.
   */
  get bypasses(): number {
    if (this.#lastBypasses !== undefined) return this.#lastBypasses;
    const lines = readProc(`/proc/${this.#firstPid}/net/snmp`).split("\n");
    const counter = (protocol: string, name: string) => {
      const [names, values] = lines.filter((line) => line.startsWith(`${protocol}:`)).map((line) => line.split(" "));
      return Number(values?.[names?.indexOf(name) ?? -1] ?? 1);
    };
    const version6 = readProc(`/proc/${this.#firstPid}/net/snmp6`).matchAll(
      /^(?:Ip6OutNoRoutes|Udp6NoPorts)\s+(\d+)/gm,
    );
    const counts = [counter("Ip", "OutNoRoutes"), counter("Udp", "NoPorts"), counter("Tcp", "AttemptFails")];
    return sum([...counts, ...Array.from(version6, ([, count]) => Number(count))]);
  }

  /** The folder under /proc of each of its processes, by the number that the process has inside the sandbox. */
  processes(): Map<string, string> {
    const proc = `/proc/${this.#firstPid}/root/proc`;
    try {
      // Until bubblewrap has changed its root, this path leads to the host's own processes.
      if (!readProc(`${proc}/1/comm`).startsWith("bwrap")) return new Map();
      return new Map(
        readdirSync(proc)
          .filter((name) => /^\d+$/.test(name))
          .map((pid) => [pid, `${proc}/${pid}`]),
      );
    } catch {
      return new Map();
    }
  }

  /** `why` names the limit that it passed, if that is the reason. */
  stop(why?: string): void {
    if (this.#lastBypasses !== undefined) return;
    this.stoppedFor = why;
    this.#lastBypasses = this.bypasses;
    // Ending the first process ends all the others before bubblewrap exits, so none can write after we look.
    if (this.#firstPid) kill(this.#firstPid);
    else this.#process.kill();
  }

  /** Ends every process in it. It throws if the sandbox itself never started. */
  async close(): Promise<void> {
    this.stop();
    await this.#process.ended;
    clearInterval(this.#watch);
    if (!this.#reports().startsWith("ready"))
      throw new Error(`the sandbox did not start: ${await this.#process.describeExit()}`);
  }

  get #firstPid(): number {
    return Number(/"child-pid": (\d+)/.exec(this.#info())?.[1] ?? 0);
  }

  #memoryLimitPassed(): string | undefined {
    const { memoryBytes } = this.plan.limits;
    const used = sum([...this.processes().values()].map(residentBytes));
    return used > memoryBytes ? `it used over ${mebibytes(memoryBytes)} of memory` : undefined;
  }
}

function collect(stream: Readable | null | undefined, onOverflow?: () => void): () => string {
  const chunks: Buffer[] = [];
  let size = 0;
  stream
    ?.on("error", () => {})
    .on("data", (chunk: Buffer) => {
      if (size < LIMITS.commandOutputBytes) chunks.push(chunk.subarray(0, LIMITS.commandOutputBytes - size));
      size += chunk.length;
      if (size > LIMITS.commandOutputBytes) onOverflow?.();
    });
  return () => Buffer.concat(chunks).toString();
}

/** strace writes the log as the sandbox's user, in a folder that the sandbox cannot see. */
function startLog(log: string): void {
  mkdirSync(dirname(log), { recursive: true });
  rmSync(log, { force: true });
  writeFileSync(log, "");
  giveToSandboxUser(dirname(log));
}

function logLimitPassed(log: string): string | undefined {
  if (statSync(log).size <= LIMITS.syscallLogBytes) return undefined;
  return `the record of the files that it opened passed ${mebibytes(LIMITS.syscallLogBytes)}`;
}
