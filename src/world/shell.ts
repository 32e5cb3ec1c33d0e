import { runInBubblewrap } from "./bubblewrap.js";
import type { World } from "./world.js";

export const SANDBOXES = ["bubblewrap", "just-bash"] as const;
export type SandboxKind = (typeof SANDBOXES)[number];

export interface CommandResult {
  exitCode: number;
  stdout: string;
  stderr: string;
}

/** Runs the model's command. Neither way runs it on the host. */
export async function runCommand(kind: SandboxKind, world: World, command: string): Promise<CommandResult> {
  if (kind === "bubblewrap") return runInBubblewrap(world, command);
  const { workspace, tmp } = world.paths;
  return world.jobs.run(
    "bash",
    { workspace, tmp, command, gatewayPort: await world.gateway.port() },
    world.toolSeconds,
  );
}
