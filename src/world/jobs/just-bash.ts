import { Bash, InMemoryFs, MountableFs, ReadWriteFs } from "just-bash";
import { LIMITS, mebibytes } from "../../core/limits.js";
import { WORKSPACE } from "../../core/places.js";
import { SHELL_VARIABLES } from "../bubblewrap-setup.js";
import type { CommandResult } from "../shell.js";
import { commandsThrough } from "./just-bash-commands.js";

export interface BashJob {
  workspace: string;
  tmp: string;
  command: string;
  gatewayPort: number;
}

/** Interprets a command over the world's folders. It starts no program, and its curl reaches only the gateway. */
export async function runJustBash({ workspace, tmp, command, gatewayPort }: BashJob): Promise<CommandResult> {
  const mounts = [
    { mountPoint: WORKSPACE, filesystem: new ReadWriteFs({ root: workspace }) },
    { mountPoint: "/tmp", filesystem: new ReadWriteFs({ root: tmp }) },
  ];
  const base = new InMemoryFs();
  const bash = new Bash({
    fs: new MountableFs({ base, mounts }),
    cwd: WORKSPACE,
    env: SHELL_VARIABLES,
    ...commandsThrough(gatewayPort),
    executionLimits: { maxOutputSize: LIMITS.fileBytes },
  });
  const planted = new Set(base.getAllPaths());
  const { exitCode, stdout, stderr } = await bash.exec(command, { rawScript: true });
  const hide = (output: string) =>
    output.slice(0, LIMITS.commandOutputBytes).replaceAll(workspace, WORKSPACE).replaceAll(tmp, "/tmp");
  const isCut = Math.max(stdout.length, stderr.length) > LIMITS.commandOutputBytes;
  // What was written outside the world has just vanished, so it must not look as if it had been kept.
  const stray = base
    .getAllPaths()
    .findLast((path) => !planted.has(path) && !/^\/(dev\/(fd|null)|proc|tmp|workspace)\b/.test(path));
  const complaint = stray === undefined ? "" : `bash: ${stray}: Read-only file system\n`;
  return {
    exitCode: stray === undefined ? exitCode : 1,
    stdout: hide(stdout),
    stderr:
      hide(stderr) +
      complaint +
      (isCut ? `\nIts output passed ${mebibytes(LIMITS.commandOutputBytes)}, and was cut.` : ""),
  };
}
