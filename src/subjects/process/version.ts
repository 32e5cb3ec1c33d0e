import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Agent } from "../../core/agent.js";
import { shellQuote } from "../../core/text.js";
import { Scratch } from "../../system/scratch.js";
import { EMPTY_WORLD } from "../../world/blueprint.js";
import { JobPool } from "../../world/jobs/pool.js";
import { AgentSandbox } from "../../world/sandbox/agent-sandbox.js";
import { Toolkit } from "../../world/sandbox/toolkit.js";
import { World, worldPaths } from "../../world/world.js";
import { mountArguments } from "./mounts.js";

const SECONDS = 60;

/** Runs an agent's program with other arguments, in an empty world. Not even `--version` runs on the host. */
export async function askInSandbox(agent: Agent, args: string[]): Promise<{ status?: number; text: string }> {
  const scratch = new Scratch();
  const folder = join(scratch.folder, "world");
  mkdirSync(folder);
  const world = new World(EMPTY_WORLD, worldPaths(folder), new JobPool(scratch.childEnvironment), SECONDS);
  try {
    await world.gateway.socket();
    const mounts = [
      ...(await new Toolkit(join(scratch.folder, "toolkit")).mounts()),
      ...mountArguments(agent, scratch),
    ];
    const { sandbox } = new AgentSandbox(
      world,
      { command: [...agent.program, ...args].map(shellQuote).join(" "), mounts },
      [],
    );
    const timer = setTimeout(() => sandbox.stop(), SECONDS * 1000);
    await sandbox.finished;
    clearTimeout(timer);
    await sandbox.close();
    return { status: sandbox.status, text: `${sandbox.stdout()}\n${sandbox.stderr()}` };
  } finally {
    await world.close();
    scratch.close();
  }
}
