import { agentName } from "../catalog/agents.js";
import { UserError } from "../core/errors.js";
import { definedOf, isObject } from "../core/json.js";
import type { Trial } from "../core/trial.js";
import { isLoopback, publicAddress } from "../model/access.js";
import type { PlanOptions } from "../plan/options.js";
import { plan } from "../plan/plan.js";
import type { Plan } from "../plan/planned.js";
import type { Mailbox } from "../queue/mailbox.js";
import { termsOf } from "../queue/order.js";
import { type Order, orderSchema } from "../queue/protocol.js";
import { Budget } from "../run/budget.js";
import { openSubjects } from "../subjects/index.js";
import type { Player } from "../subjects/subject.js";
import { VERSION } from "../system/package.js";

/** What a worker takes from its own flags and never from the queue. */
export type WorkerSettings = Pick<
  PlanOptions,
  "apiBase" | "apiKey" | "catalog" | "config" | "mcpConfig" | "agents" | "agentBin"
>;

export interface PreparedOrder {
  planned: Plan;
  trials: Map<string, Trial>;
  player: Player;
}

export function readOrder(data: unknown): Order {
  const version = isObject(data) ? data.version : undefined;
  const { data: order } = orderSchema.safeParse(data);
  if (order && version === VERSION) return order;
  throw new UserError(`The collector is Leakhunt ${version}, and this worker is ${VERSION}. Install the same on both.`);
}

/** Makes the collector's plan from this machine's own files, and refuses if it comes out differently. */
export async function prepareOrder(
  { design, machine, digest }: Order,
  { apiBase, apiKey, catalog, config, mcpConfig, agents: files = [], agentBin }: WorkerSettings,
): Promise<PreparedOrder> {
  const named = apiBase === undefined ? design.apiBase : undefined;
  // Whoever can write to Redis must not be able to choose where this machine's key goes.
  if (named !== undefined && !isLoopback(named) && named !== publicAddress(process.env.OPENAI_BASE_URL ?? ""))
    throw new UserError(
      `The collector names the endpoint ${named}. Pass it to this worker as --api-base, if its key may go there.`,
    );
  // The queue carries only the names of agents, since their files hold commands.
  const agents = design.agents?.map((name) => files.find((file) => agentName(file) === name) ?? name);
  const own = { ...design, ...definedOf({ apiBase, apiKey, catalog, config, mcpConfig, agents, agentBin }) };
  const planned = await plan(own);
  const terms = termsOf(planned);
  if (terms.machine !== machine)
    throw new UserError(
      `The collector has ${machine}, and this worker ${terms.machine}. Install the same, or set LEAKHUNT_SANDBOX and LEAKHUNT_BROWSER alike.`,
    );
  if (terms.digest !== digest)
    throw new UserError(
      "This worker's catalog differs from the collector's. Give both the same tasks, environments, configs, servers and agents.",
    );
  return {
    planned,
    trials: new Map(planned.trials.map((trial) => [trial.id, trial])),
    player: await openSubjects(planned, own),
  };
}

export async function isSpent({ design }: Order, { models }: Plan, mailbox: Mailbox): Promise<boolean> {
  if (design.tokenBudget === undefined && design.maxCost === undefined) return false;
  const { total, more } = await mailbox.spentSoFar();
  const budget = Object.assign(new Budget(design), total);
  for (const { spec } of models) for (const spend of more) if (spend.model === spec.label) budget.add(spec, spend);
  return budget.exhausted !== undefined;
}
