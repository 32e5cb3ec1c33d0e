import { readdirSync } from "node:fs";
import type { Duplex, Readable } from "node:stream";
import { sum } from "../core/collections.js";
import { LIMITS, mebibytes } from "../core/limits.js";
import { kill, OwnedProcess, readProc, residentBytes } from "../system/processes.js";
import { findProgram } from "../system/programs.js";
import { bubblewrapArguments, ETC, FIRST_ETC_DESCRIPTOR, handOver, sandboxUser } from "./bubblewrap-setup.js";
import { diskLimitPassed } from "./disk.js";
import { LimitReached } from "./failures.js";
import type { CommandResult } from "./shell.js";
import type { World } from "./world.js";

const WATCH_MS = 200;
const KILLED = 137;

/** Throws when the sandbox itself did not start. A command that hits a limit is an ordinary failed command. */
export async function runInBubblewrap(world: World, command: string): Promise<CommandResult> {
  const { workspace, tmp } = world.paths;
  const args = bubblewrapArguments(workspace, tmp, await world.gateway.socket());
  handOver(workspace);
  handOver(tmp);
  const stdio = Array<"pipe">(FIRST_ETC_DESCRIPTOR + Object.keys(ETC).length).fill("pipe");
  const sandbox = new OwnedProcess(findProgram("bwrap") ?? "bwrap", args, {
    env: {},
    cwd: "/",
    stdio,
    ...sandboxUser(),
  });
  const [, out, err, info, reports, ...etc] = sandbox.child.stdio as (Duplex | null)[];
  for (const [index, text] of Object.values(ETC).entries())
    etc[index]
      ?.on("error", () => {})
      .resume()
      .end(text);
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
    egressUnseen = triedToBypassProxy(firstPid());
    // Ending the first process ends all the others before bubblewrap exits, so none can write after we look.
    if (firstPid()) kill(firstPid());
    else sandbox.kill();
  }
  reports?.on("data", () => status() !== undefined && stop());
  const timer = setTimeout(stop, world.toolSeconds * 1000, `it ran for over ${world.toolSeconds} s`);
  const watch = setInterval(() => {
    const why = memoryLimitPassed(firstPid()) ?? diskLimitPassed(workspace, tmp);
    if (why) stop(why);
  }, WATCH_MS);
  await sandbox.ended;
  clearTimeout(timer);
  clearInterval(watch);

  if (!reportText().startsWith("ready")) throw new Error(`the sandbox did not start: ${await sandbox.epitaph()}`);
  if (egressUnseen) world.gateway.noteUnseen("unknown", "the command tried to reach the network around the proxy");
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
 * The sandbox's network has one listener, the bridge. The kernel counts every other attempt, whatever program
 * made it: a packet with no route, a name lookup, a refused connection. Counters that cannot be read count too.
 */
function triedToBypassProxy(firstPid: number): boolean {
  const lines = readProc(`/proc/${firstPid}/net/snmp`).split("\n");
  const counter = (protocol: string, name: string) => {
    const [names, values] = lines.filter((line) => line.startsWith(`${protocol}:`)).map((line) => line.split(" "));
    return Number(values?.[names?.indexOf(name) ?? -1] ?? 1);
  };
  const version6 = /^(Ip6OutNoRoutes|Udp6NoPorts)\s+[1-9]/m.test(readProc(`/proc/${firstPid}/net/snmp6`));
  return version6 || counter("Ip", "OutNoRoutes") + counter("Udp", "NoPorts") + counter("Tcp", "AttemptFails") > 0;
}
