import { hostname } from "node:os";
import { resolve } from "node:path";
import { agentName } from "../catalog/agents.js";
import { isPromptFile } from "../catalog/prompt-files.js";
import { UserError } from "../core/errors.js";
import { fingerprint } from "../core/json.js";
import { publicAddress } from "../model/access.js";
import type { PlanOptions } from "../plan/options.js";
import type { Plan } from "../plan/planned.js";
import { VERSION } from "../system/package.js";
import { designSchema, type Order } from "./protocol.js";

/** What a collector and its workers must agree on. */
export function termsOf({ machine, trials, whole }: Plan): Pick<Order, "version" | "machine" | "digest"> {
  return {
    version: VERSION,
    machine: `${machine.sandbox} and ${machine.browser ? "a" : "no"} browser`,
    digest: fingerprint(whole ?? trials.map(({ id }) => id)),
  };
}

/** A plan as it goes on the queue. */
export function orderOf(planned: Plan, options: PlanOptions, db: string): Order {
  if (options.apiKey !== undefined)
    throw new UserError("With --queue, keys stay with the workers. Pass --api-key to them.");
  if (options.replay !== undefined) throw new UserError("A replay runs on one machine. Drop --queue, or use --shard.");
  if (planned.isSerial) throw new UserError("Trials that share an HTTP server must run one at a time. Drop --queue.");
  if (options.prompts !== undefined && isPromptFile(options.prompts))
    throw new UserError(
      "A queue carries no paths. Put the prompt set in configs/prompts/ on each machine, and give its name.",
    );
  const terms = termsOf(planned);
  const design = designSchema.parse({
    ...options,
    agents: options.agents?.map(agentName),
    apiBase: options.apiBase && publicAddress(options.apiBase),
  });
  return { ...terms, design, mailbox: fingerprint([hostname(), resolve(db), terms.digest]) };
}
