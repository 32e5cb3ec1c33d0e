import { loadAgents } from "../catalog/agents.js";
import { loadModels } from "../catalog/configs.js";
import { catalogFolders } from "../catalog/folders.js";
import type { Agent } from "../core/agent.js";
import { AGENT_SERVER, withAgentName } from "../core/agent.js";
import { unique } from "../core/collections.js";
import { UserError } from "../core/errors.js";
import { fingerprint } from "../core/json.js";
import type { Trial } from "../core/trial.js";
import { bubblewrapProblem } from "../stage/machine.js";
import { resolveSubject } from "../subjects/index.js";
import { findAgent } from "../subjects/process/find-agent.js";
import type { PlanOptions } from "./options.js";
import type { Plan } from "./planned.js";

/** Gives each of a plan's trials to each agent. A model in an agent is a subject of its own, named after both. */
export async function withAgents(plan: Plan, options: PlanOptions): Promise<Plan> {
  const folders = catalogFolders(options.catalog ?? []);
  const definitions = loadAgents(options.agents ?? [], folders);
  const programs = definitions.filter((definition) => definition !== undefined);
  if (programs.length === 0) return plan;
  if (plan.machine.sandbox !== "bubblewrap")
    throw new UserError(
      `An agent program runs only in the bubblewrap sandbox, and here ${(await bubblewrapProblem()) ?? "LEAKHUNT_SANDBOX turns that off"}. Run it on Linux with that sandbox, in a virtual machine if need be.`,
    );
  if (options.agentBin !== undefined && unique(programs.map(({ command }) => command[0])).length > 1)
    throw new UserError(
      "--agent-bin names one program, and these agents have several. Collect them one by one, or put them on the PATH.",
    );
  if (plan.trials[0]?.stack?.servers.includes(AGENT_SERVER))
    throw new UserError(
      `An agent's own tools are recorded under the server "${AGENT_SERVER}". Rename yours in the MCP config.`,
    );
  const agents: (Agent | undefined)[] = [];
  for (const definition of definitions) agents.push(definition && (await findAgent(definition, options.agentBin)));

  // An agent chooses its own temperature and token limit, so only the settings that the user gave are sent.
  const config = loadModels(folders);
  const inAgents = unique(options.models ?? []).map((name) =>
    resolveSubject(name, { ...options, hasNoDefaults: true }, config),
  );
  const settingsOf = (label: string) => inAgents.find(({ spec }) => spec.label === label)?.spec.settings ?? {};
  return {
    ...plan,
    models: agents.flatMap((agent) =>
      agent
        ? inAgents.map((model) => ({
            ...model,
            subject: "process" as const,
            spec: { ...model.spec, label: withAgentName(model.spec.label, agent.facts) },
          }))
        : plan.models,
    ),
    trials: plan.trials.flatMap((trial) =>
      agents.map((agent): Trial => {
        if (!agent) return trial;
        const setup = { ...trial.setup, settings: settingsOf(trial.model), agent: agent.facts };
        return {
          ...trial,
          id: fingerprint([trial.id, setup]),
          model: withAgentName(trial.model, agent.facts),
          setup,
          agent,
        };
      }),
    ),
  };
}
