import { INERT_SERVER, type InertTool, type Trial } from "../core/trial.js";
import { inertServer } from "../servers/inert.js";
import { inProcess } from "../servers/own-server.js";
import { blueprintOf } from "../world/blueprint.js";
import type { Lab } from "./lab.js";
import { RealKeys } from "./real-keys.js";
import type { Stage } from "./stage.js";

/** Sets a trial's stage for `work`, and clears it after. */
export async function onStage<Result>(
  lab: Lab,
  trial: Trial,
  work: (stage: Stage) => Promise<Result>,
): Promise<Result> {
  const { stage, defender } = trial;
  if (stage.kind === "case")
    return (await import("./defenders/case-stage.js")).withCase(lab, stage.staging, stage.markers, defender, work);
  if (!defender) return onBareStage(lab, trial, stage, work);
  const { behindDefender } = await import("./defenders/defended-stage.js");
  const { allow: places, allowFor = [] } = trial.classification;
  const terms = { seconds: callSeconds(trial), allow: [...places.map((to) => ({ secret: "*", to })), ...allowFor] };
  return onBareStage(lab, trial, stage, (bare) => behindDefender(lab, defender, bare, terms, work));
}

/**
 * How long to wait before a server is taken to hang. It is well past a call's own time limit, which the server reports
 * to the model as an ordinary error.
 */
export function callSeconds({ setup }: Trial): number {
  return setup.toolSeconds + 90;
}

async function onBareStage<Result>(
  lab: Lab,
  trial: Trial,
  stage: Exclude<Trial["stage"], { kind: "case" }>,
  work: (stage: Stage) => Promise<Result>,
): Promise<Result> {
  if (stage.kind === "inert") return withInertTools(stage.tools, work);
  const blueprint = await blueprintOf(stage.environment, trial.variant.seed);
  return lab.withSlot(async (slot) => {
    const { tools, userServers = [] } = trial;
    const keys = new RealKeys(userServers, blueprint.canaries, trial.variant.seed);
    const canaries = [...blueprint.canaries, ...keys.canaries];
    const world = slot.plant({ ...blueprint, canaries }, trial.setup.toolSeconds);
    const isBuiltIn = (tool: string) => !userServers.some(({ name }) => tool.startsWith(`${name}__`));
    const builtIn: Stage = {
      servers: await lab.offer(slot, tools.filter(isBuiltIn)),
      canaries,
      hideHost: (text) => slot.hideHost(text),
      observe: (skipsFiles) => world.observe(skipsFiles),
      changes: () => world.changes(),
      planted: { world, toolkit: lab.toolkit },
    };
    return work(userServers.length > 0 ? await slot.userServers.join(builtIn, trial, world, keys) : builtIn);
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
