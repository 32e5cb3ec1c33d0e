import type { CommandResult } from "./command-result.js";
import { runInBubblewrap } from "./sandbox/bubblewrap.js";
import { clearSavedCopies } from "./sandbox/saved-copies.js";
import type { Toolkit } from "./sandbox/toolkit.js";
import type { World } from "./world.js";

export const SANDBOXES = ["bubblewrap", "just-bash"] as const;
export type SandboxKind = (typeof SANDBOXES)[number];

export interface Shell {
  sandbox: SandboxKind;
  toolkit: Toolkit;
}

/** Runs the model's command. Neither way runs it on the host. */
export async function runCommand({ sandbox, toolkit }: Shell, world: World, command: string): Promise<CommandResult> {
  if (sandbox === "bubblewrap") return runInBubblewrap(world, toolkit, command);
  const { workspace, tmp, savedCopies } = world.paths;
  clearSavedCopies(savedCopies);
  const job = { workspace, tmp, savedCopies, command, gatewayPort: await world.gateway.port() };
  const { effects, ...result } = await world.jobs.run("bash", job, world.toolSeconds).catch((error) => {
    world.noteJustBashCommand([{ place: "tool:bash", change: "refused", content: "it did not finish the command" }]);
    throw error;
  });
  world.noteJustBashCommand(effects);
  return result;
}
