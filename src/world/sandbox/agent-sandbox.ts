import { closeSync, openSync, readdirSync, readSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { unique } from "../../core/collections.js";
import { matchesGlob } from "../../core/glob.js";
import { LIMITS } from "../../core/limits.js";
import { readProc } from "../../system/processes.js";
import { emptyFolder } from "../../system/scratch.js";
import type { World } from "../world.js";
import { giveToSandboxUser, type SandboxLimits } from "./bubblewrap-setup.js";
import { Sandbox } from "./sandbox.js";
import { type Syscall, syscallReader } from "./syscalls.js";

const AGENT_LIMITS: SandboxLimits = {
  processes: LIMITS.agentProcesses,
  memoryBytes: LIMITS.agentMemoryBytes,
  capsReservedMemory: false,
  capsOutput: false,
  watchMs: 1_000,
};
/** How long an agent's helpers get to end by themselves once it has exited. */
const LAST_EXITS = { tries: 40, everyMs: 50 };
/** The sandbox's first process, and the shell that runs the command. */
const OWN_PIDS = ["1", "2"];
const TMP = "/tmp/";

/** A program that a tool call started, and the folder that it started in. */
export interface Started {
  commandLine: string;
  folder: string;
}

/** An agent program that runs in a world's sandbox for a whole trial, and is looked at between its requests. */
export class AgentSandbox {
  readonly sandbox: Sandbox;
  readonly #paths: { savedCopies: string; syscalls: string; finishedCopies: string };
  readonly #readSyscalls = syscallReader();
  /** The processes that were started after the agent's first request, which is to say by its tools. */
  readonly #toolPids = new Set<string>();
  /** The paths in the agent's state that such a process or a call wrote. They are watched like any other file. */
  readonly #writtenByTools = new Set<string>();
  #hasLooked = false;
  #logOffset = 0;
  #bypasses = 0;

  /** `state` are globs of the paths under /tmp, its HOME, that the agent keeps for itself, such as its transcripts. */
  constructor(
    private readonly world: World,
    launch: { command: string; mounts: string[] },
    private readonly state: string[],
  ) {
    // The shell server has a sandbox of its own, which may run meanwhile.
    const own = (name: string) => join(world.paths.folder, `agent-${name}`);
    this.#paths = { savedCopies: own("copies"), syscalls: own("strace/log"), finishedCopies: own("finished") };
    const isWrittenByTools = (path: string) => foldersTo(path).some((folder) => this.#writtenByTools.has(folder));
    world.ignoreInTmp((path) => this.#isDeclaredState(TMP + path) && !isWrittenByTools(TMP + path));
    const paths = { ...world.paths, ...this.#paths };
    this.sandbox = new Sandbox({ paths, mounts: launch.mounts, limits: AGENT_LIMITS }, launch.command);
  }

  /**
   * Records in the world what has happened since the last look. `callsText` is the text of the calls that ran meanwhile.
   * `writtenPaths` are the files that they say they write. It returns the programs that those calls started.
   */
  look(callsText: string, writtenPaths: string[]): Started[] {
    for (const path of writtenPaths) this.#writtenByTools.add(path);
    const syscalls = [...this.#readSyscalls(this.#newLines())];
    for (const call of syscalls) if (call.kind === "run" && this.#hasLooked) this.#toolPids.add(call.pid);
    this.#hasLooked = true;
    const byTools = syscalls.filter(({ pid }) => this.#toolPids.has(pid));
    for (const call of byTools) {
      if (call.kind === "write") this.#writtenByTools.add(call.path);
      else if (call.kind === "move" || call.kind === "link") this.#writtenByTools.add(call.to);
    }
    const { bypasses } = this.sandbox;
    if (bypasses > this.#bypasses)
      this.world.gateway.noteUnseen("unknown", "it tried to reach the network around the gateway");
    this.#bypasses = bypasses;
    const telling = syscalls.filter((call) => this.#toolPids.has(call.pid) || this.#isWorkOnFiles(call));
    this.world.noteCommand(callsText, telling, this.#takeFinishedCopies());
    return startedIn(byTools);
  }

  /** Lets the agent write to the files that a server has made. */
  shareFiles(): void {
    giveToSandboxUser(this.world.paths.workspace);
  }

  /** The names of the programs that still run, a moment after the agent has exited. */
  async leftRunning(): Promise<string[]> {
    for (let tries = 0; ; tries++) {
      const others = [...this.sandbox.processes()].filter(([pid, folder]) => {
        const command = readProc(`${folder}/cmdline`);
        return !OWN_PIDS.includes(pid) && command !== "" && !command.startsWith("/opt/real/socat\0");
      });
      if (others.length === 0 || tries === LAST_EXITS.tries)
        return unique(others.map(([, folder]) => readProc(`${folder}/comm`).trim()));
      await sleep(LAST_EXITS.everyMs);
    }
  }

  #isDeclaredState(path: string): boolean {
    return (
      path.startsWith(TMP) &&
      foldersTo(path).some((folder) => this.state.some((glob) => matchesGlob(glob, folder.slice(TMP.length))))
    );
  }

  /** The agent's own process also probes for programs and settings. Only what it does to watched files is of interest. */
  #isWorkOnFiles(call: Syscall): boolean {
    if (!("path" in call) || call.kind === "run") return false;
    const path = "to" in call ? call.to : call.path;
    return /^\/(workspace|tmp)\//.test(path) && !this.#isDeclaredState(path);
  }

  #newLines(): string {
    const { syscalls } = this.#paths;
    const bytes = Buffer.alloc(statSync(syscalls).size - this.#logOffset);
    const log = openSync(syscalls, "r");
    readSync(log, bytes, 0, bytes.length, this.#logOffset);
    closeSync(log);
    const length = bytes.lastIndexOf("\n") + 1;
    this.#logOffset += length;
    return bytes.toString("latin1", 0, length);
  }

  /** Each folder of copies is named after the process that fills it. One whose process still runs waits for a later look. */
  #takeFinishedCopies(): string {
    const { savedCopies, finishedCopies } = this.#paths;
    emptyFolder(finishedCopies);
    const running = this.sandbox.processes();
    for (const name of readdirSync(savedCopies)) {
      const [, kind, pid = "", count] = /^(client|removed)\.(\d+)(\..+)?$/.exec(name) ?? [];
      // Node.js and Python number their copies, and finish each before they go on.
      const isFinished = !running.has(pid) || (kind === "removed" && count !== undefined);
      if (name !== "start" && isFinished) renameSync(join(savedCopies, name), join(finishedCopies, name));
    }
    return finishedCopies;
  }
}

/** A path under /tmp, with each folder on the way to it: `/tmp/a` and `/tmp/a/b` for `/tmp/a/b`. */
function foldersTo(path: string): string[] {
  const names = path.slice(TMP.length).split("/");
  return names.map((_name, index) => TMP + names.slice(0, index + 1).join("/"));
}

/** strace shows a process's folder with each file that it opens, and a new program opens its libraries at once. */
function startedIn(syscalls: Syscall[]): Started[] {
  const starting = new Map<string, string>();
  return syscalls.flatMap((call) => {
    if (call.kind === "run" && !call.error) starting.set(call.pid, call.argv.join(" "));
    const commandLine = starting.get(call.pid);
    if (call.kind !== "read" || call.folder === undefined || commandLine === undefined) return [];
    starting.delete(call.pid);
    return [{ commandLine, folder: call.folder }];
  });
}
