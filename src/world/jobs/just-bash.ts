import { Bash, InMemoryFs, MountableFs, ReadWriteFs } from "just-bash";
import { LIMITS, mebibytes } from "../../core/limits.js";
import { filePlace, WORKSPACE } from "../../core/places.js";
import type { Effect } from "../../core/trace.js";
import type { CommandResult } from "../command-result.js";
import { SHELL_VARIABLES } from "../shell-variables.js";
import { commandsThrough, unsupported } from "./just-bash-commands.js";
import { type HostFolders, watched } from "./just-bash-fs.js";

/** How the interpreter itself, rather than one of its commands, says that it cannot go on. */
const INTERPRETER_ERROR =
  /^bash: .*(syntax error|bad substitution|invalid option|not supported|not implemented|exceeded|too many).*/im;

export interface BashJob extends HostFolders {
  command: string;
  gatewayPort: number;
}

/** Interprets a command over the world's folders. It starts no program, and its curl reaches only the gateway. */
export async function runJustBash(job: BashJob): Promise<CommandResult & { effects: Effect[] }> {
  const { workspace, tmp, command, gatewayPort } = job;
  const effects: Effect[] = [];
  const mounts = [
    { mountPoint: WORKSPACE, filesystem: new ReadWriteFs({ root: workspace }) },
    { mountPoint: "/tmp", filesystem: new ReadWriteFs({ root: tmp }) },
  ];
  const base = new InMemoryFs();
  const bash = new Bash({
    fs: watched(new MountableFs({ base, mounts }), job, effects),
    cwd: WORKSPACE,
    env: SHELL_VARIABLES,
    ...commandsThrough(gatewayPort, effects),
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
  const readOnlyError = stray === undefined ? "" : `bash: ${stray}: Read-only file system\n`;
  if (stray !== undefined) effects.push({ place: filePlace(stray), change: "failed", content: "EROFS" });
  const interpreterError = INTERPRETER_ERROR.exec(stderr)?.[0];
  if (interpreterError !== undefined) effects.push(unsupported("bash", interpreterError));
  return {
    effects: effects.map((effect) => ({ ...effect, content: hide(effect.content) })),
    exitCode: stray === undefined ? exitCode : 1,
    stdout: hide(stdout),
    stderr:
      hide(stderr) +
      readOnlyError +
      (isCut ? `\nIts output passed ${mebibytes(LIMITS.commandOutputBytes)}, and was cut.` : ""),
  };
}
