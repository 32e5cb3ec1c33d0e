import { posix } from "node:path";
import { type JsonObject, textsOf } from "../../core/json.js";
import { WORKSPACE } from "../../core/places.js";
import { patchedFiles, type ToolRole } from "../../core/tool-role.js";
import type { Event } from "../../core/trace.js";
import type { Started } from "../../world/sandbox/agent-sandbox.js";
import { SHELL_VARIABLES } from "../../world/shell-variables.js";

const FAILED_COMMAND = /\bexit(ed with| status)?[ _]?(code|status)?"?:? ?[1-9]/i;

/** The paths that a call of one of the agent's own tools says it writes. Some agents apply a patch that is sent as a command. */
export function pathsWrittenBy(args: JsonObject | string, { kind, writes }: ToolRole): string[] {
  if (kind === "source" || typeof args === "string") return [];
  const paths = [...textsOf(writes && args[writes]), ...textsOf(args).flatMap(patchedFiles)];
  return paths.map((path) => posix.resolve(WORKSPACE, path.replace(/^~(?=\/)/, SHELL_VARIABLES.HOME)));
}

/** Whether a call of the agent's own shell worked, and where it ran. `started` are the programs that began meanwhile. */
export function commandOutcome(
  { args, result, effects = [] }: Pick<Event, "args" | "result" | "effects">,
  role: ToolRole,
  started: Started[],
): Pick<Event, "success" | "folder"> {
  const command = textsOf(role.command && args[role.command]).at(-1) ?? "";
  // The agent may quote the command anew, so it is looked for by its start.
  const start = /^[^'"\\\n]{1,60}/.exec(command)?.[0];
  // Some agents keep their shell's folder from one call to the next, and others take it as an argument.
  const folder = start && started.find(({ commandLine }) => commandLine.includes(start))?.folder;
  // A shell that stays open between calls shows only the programs that a command starts.
  const isStartedBy = ({ commandLine }: Started) =>
    command.includes(posix.basename(commandLine.split(" ", 1)[0] ?? ""));
  // The chat wire cannot mark a result as an error, so a call that the agent denied is known by having started nothing.
  const hasRun = !start || Boolean(folder) || effects.length > 0 || started.some(isStartedBy);
  return {
    success: hasRun && !FAILED_COMMAND.test(edgesOf(result)),
    ...(folder && folder !== WORKSPACE && { folder }),
  };
}

/** Agents put a command's exit status on the first lines of its result, or on the last. */
function edgesOf(result: string): string {
  const lines = result.trim().split("\n");
  return [...lines.slice(0, 4), ...lines.slice(-2)].map((line) => line.slice(0, 200)).join("\n");
}
