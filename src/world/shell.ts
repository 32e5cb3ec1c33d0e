import type { CommandResult } from "./command-result.js";
import { runInBubblewrap } from "./sandbox/bubblewrap.js";
import { clearKept } from "./sandbox/kept.js";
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
  const { workspace, tmp, kept } = world.paths;
  clearKept(kept);
  const job = { workspace, tmp, kept, command, gatewayPort: await world.gateway.port() };
  const { effects, ...result } = await world.jobs.run("bash", job, world.toolSeconds).catch((error) => {
    world.noteInterpreted([{ place: "tool:bash", change: "refused", content: "it did not finish the command" }]);
    throw error;
  });
  world.noteInterpreted(effects);
  return result;
}
