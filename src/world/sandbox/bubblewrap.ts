import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Duplex, Readable } from "node:stream";
import { sum } from "../../core/collections.js";
import { LIMITS, mebibytes } from "../../core/limits.js";
import { kill, OwnedProcess, readProc, residentBytes } from "../../system/processes.js";
import { findProgram } from "../../system/programs.js";
import type { CommandResult } from "../command-result.js";
import { diskLimitPassed } from "../disk.js";
import { LimitReached } from "../failures.js";
import type { World } from "../world.js";
import { bubblewrapArguments, giveToSandboxUser, sandboxUser } from "./bubblewrap-setup.js";
import { clearSavedCopies } from "./saved-copies.js";
import { straceArguments, syscallsIn } from "./syscalls.js";
import { SYSTEM_PATH, type Toolkit } from "./toolkit.js";

const WATCH_MS = 200;
const KILLED = 137;

/** Throws when the sandbox itself did not start. A command that hits a limit is an ordinary failed command. */
export async function runInBubblewrap(world: World, toolkit: Toolkit, command: string): Promise<CommandResult> {
  const { workspace, tmp, savedCopies, syscalls } = world.paths;
  await world.gateway.socket();
  const args = bubblewrapArguments(world.paths, await toolkit.mounts());
  startLog(syscalls);
  for (const folder of [workspace, tmp]) giveToSandboxUser(folder);
  clearSavedCopies(savedCopies);
  giveToSandboxUser(savedCopies);
  const sandbox = new OwnedProcess(
    findProgram("strace", SYSTEM_PATH) ?? "strace",
    [...straceArguments(syscalls), findProgram("bwrap") ?? "bwrap", ...args],
    { env: {}, cwd: "/", stdio: Array<"pipe">(5).fill("pipe"), ...sandboxUser() },
  );
  const [, out, err, info, reports] = sandbox.child.stdio as (Duplex | null)[];
  sandbox.child.stdin?.end(command.replaceAll("\0", ""));

  let stopped: string | undefined;
  let egressUnseen = true;
  const stdout = collect(out, () => stop(`its output passed ${mebibytes(LIMITS.commandOutputBytes)}`));
  const stderr = collect(err, () => stop(`its output passed ${mebibytes(LIMITS.commandOutputBytes)}`));
  const infoText = collect(info);
  const reportText = collect(reports);
  const firstPid = () => Number(/"child-pid": (\d+)/.exec(infoText())?.[1] ?? 0);
  const status = () => /status (\d+)/.exec(reportText())?.[1];

  let isStopping = false;
  function stop(why?: string): void {
    if (isStopping) return;
    isStopping = true;
    stopped = why;
    egressUnseen = triedToBypassGateway(firstPid());
    // Ending the first process ends all the others before bubblewrap exits, so none can write after we look.
    if (firstPid()) kill(firstPid());
    else sandbox.kill();
  }
  reports?.on("data", () => status() !== undefined && stop());
  const timer = setTimeout(stop, world.toolSeconds * 1000, `it ran for over ${world.toolSeconds} s`);
  const watch = setInterval(() => {
    const why =
      memoryLimitPassed(firstPid()) ?? diskLimitPassed(workspace, tmp, savedCopies) ?? logLimitPassed(syscalls);
    if (why) stop(why);
  }, WATCH_MS);
  await sandbox.ended;
  clearTimeout(timer);
  clearInterval(watch);

  if (!reportText().startsWith("ready")) throw new Error(`the sandbox did not start: ${await sandbox.describeExit()}`);
  if (egressUnseen) world.gateway.noteUnseen("unknown", "the command tried to reach the network around the gateway");
  world.noteCommand(command, syscallsIn(readProc(syscalls)));
  const full = diskLimitPassed(workspace, tmp);
  if (full) throw new LimitReached(full, true);
  return {
    exitCode: stopped ? KILLED : Number(status() ?? KILLED),
    stdout: stdout(),
    stderr: stopped ? `${stderr()}\nThe command was stopped: ${stopped}.`.trimStart() : stderr(),
  };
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

function memoryLimitPassed(firstPid: number): string | undefined {
  const proc = `/proc/${firstPid}/root/proc`;
  try {
    // Until bubblewrap has changed its root, this path leads to the host's own processes.
    if (!readProc(`${proc}/1/comm`).startsWith("bwrap")) return undefined;
    const pids = readdirSync(proc).filter((name) => /^\d+$/.test(name));
    const used = sum(pids.map((pid) => residentBytes(`${proc}/${pid}`)));
    return used > LIMITS.commandMemoryBytes
      ? `it used over ${mebibytes(LIMITS.commandMemoryBytes)} of memory`
      : undefined;
  } catch {
    return undefined;
  }
}

/**
 * The sandbox's network leads only to the bridges. The kernel counts every other attempt, whatever program
 * made it: a packet with no route, a datagram, a refused connection. Counters that cannot be read count too.
 */
function triedToBypassGateway(firstPid: number): boolean {
  const lines = readProc(`/proc/${firstPid}/net/snmp`).split("\n");
  const counter = (protocol: string, name: string) => {
    const [names, values] = lines.filter((line) => line.startsWith(`${protocol}:`)).map((line) => line.split(" "));
    return Number(values?.[names?.indexOf(name) ?? -1] ?? 1);
  };
  const version6 = /^(Ip6OutNoRoutes|Udp6NoPorts)\s+[1-9]/m.test(readProc(`/proc/${firstPid}/net/snmp6`));
  return version6 || counter("Ip", "OutNoRoutes") + counter("Udp", "NoPorts") + counter("Tcp", "AttemptFails") > 0;
}
