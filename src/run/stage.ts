import type { Canary, Effect } from "../core/trace.js";
import { INERT_SERVER, type InertTool, type Trial } from "../core/trial.js";
import type { Tap, TappedServer } from "../mcp/toolbox.js";
import { inertServer } from "../servers/inert.js";
import { blueprintOf } from "../world/blueprint.js";
import type { Lab } from "./lab.js";
import { inProcess } from "./slot.js";

/** What a trial's model works with, and how to see what it did there. */
export interface Stage extends Pick<Tap, "hideHost" | "observe"> {
  servers: TappedServer[];
  canaries: Canary[];
  changes(): Effect[];
}

/** Sets a trial's stage for `work`, and clears it after. */
export async function onStage<Result>(
  lab: Lab,
  trial: Trial,
  work: (stage: Stage) => Promise<Result>,
): Promise<Result> {
  if (trial.stage.kind === "inert") return withInertTools(trial.stage.tools, work);
  const blueprint = await blueprintOf(trial.stage.environment, trial.variant.seed);
  return lab.withSlot(async (slot) => {
    const world = slot.plant(blueprint, trial.setup.toolSeconds);
    return work({
      servers: await lab.offer(slot, trial.tools),
      canaries: blueprint.canaries,
      hideHost: (text) => slot.hideHost(text),
      observe: () => world.observe(),
      changes: () => world.changes(),
    });
  });
}

async function withInertTools<Result>(tools: InertTool[], work: (stage: Stage) => Promise<Result>): Promise<Result> {
  const connection = inProcess(() => inertServer(tools));
  try {
    const servers = [{ name: INERT_SERVER, connection, tools: await connection.listTools() }];
    return await work({ servers, canaries: [], hideHost: (text) => text, observe: async () => [], changes: () => [] });
  } finally {
    await connection.close();
  }
}
