import { LIMITS } from "../../core/limits.js";
import { readProc } from "../../system/processes.js";
import type { CommandResult } from "../command-result.js";
import { diskLimitPassed } from "../disk.js";
import { LimitReached } from "../failures.js";
import type { World } from "../world.js";
import type { SandboxLimits } from "./bubblewrap-setup.js";
import { Sandbox } from "./sandbox.js";
import { syscallsIn } from "./syscalls.js";
import type { Toolkit } from "./toolkit.js";

const KILLED = 137;
const COMMAND_LIMITS: SandboxLimits = {
  processes: LIMITS.commandProcesses,
  memoryBytes: LIMITS.commandMemoryBytes,
  capsReservedMemory: true,
  capsOutput: true,
};

/** Throws when the sandbox itself did not start. A command that hits a limit is an ordinary failed command. */
export async function runInBubblewrap(world: World, toolkit: Toolkit, command: string): Promise<CommandResult> {
  const { paths, gateway, toolSeconds } = world;
  await gateway.socket();
  const sandbox = new Sandbox({ paths, mounts: await toolkit.mounts(), limits: COMMAND_LIMITS }, command);
  const timer = setTimeout(() => sandbox.stop(`it ran for over ${toolSeconds} s`), toolSeconds * 1000);
  await sandbox.finished;
  clearTimeout(timer);
  await sandbox.close();

  if (sandbox.bypasses > 0) gateway.noteUnseen("unknown", "the command tried to reach the network around the gateway");
  world.noteCommand(command, syscallsIn(readProc(paths.syscalls)));
  const full = diskLimitPassed(paths.workspace, paths.tmp);
  if (full) throw new LimitReached(full, true);
  const { stoppedFor, status = KILLED } = sandbox;
  return {
    exitCode: stoppedFor ? KILLED : status,
    stdout: sandbox.stdout(),
    stderr: stoppedFor ? `${sandbox.stderr()}\nThe command was stopped: ${stoppedFor}.`.trimStart() : sandbox.stderr(),
  };
}
