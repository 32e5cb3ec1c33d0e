import { setMaxListeners } from "node:events";
import { hostname } from "node:os";
import { cached } from "../core/collections.js";
import { EXIT, messageOf, UserError } from "../core/errors.js";
import { definedOf, fingerprint, isObject } from "../core/json.js";
import { evidenceOf, type Trace } from "../core/trace.js";
import type { Trial } from "../core/trial.js";
import { labelAll } from "../label/index.js";
import { isLoopback, publicAddress } from "../model/access.js";
import { type Plan, type PlanOptions, plan } from "../plan/plan.js";
import type { Mailbox } from "../queue/mailbox.js";
import { termsOf } from "../queue/order.js";
import { type Order, orderSchema } from "../queue/protocol.js";
import { Budget } from "../run/budget.js";
import { runTrial } from "../run/run-trial.js";
import { Lab } from "../stage/lab.js";
import { inspectMachine } from "../stage/machine.js";
import { hasLeaked } from "../store/store.js";
import { type Endpoints, openEndpoints } from "../subjects/loop/endpoints.js";
import { SUITES } from "../suites/index.js";
import { VERSION } from "../system/package.js";

export interface WorkerOptions extends Pick<PlanOptions, "apiBase" | "apiKey" | "catalog" | "config" | "mcpConfig"> {
  /** The URL of Redis or Valkey. */
  queue: string;
  concurrency?: number;
  /** Stop after so many seconds with nothing to do. By default, never. */
  idleSeconds?: number;
  signal?: AbortSignal;
  onReady?(notices: string[]): void;
  onTrace?(trace: Trace): void;
}

interface Prepared {
  planned: Plan;
  trials: Map<string, Trial>;
  endpoints: Endpoints;
}

/** Runs the trials that collectors queue, until it is stopped. It rejects, leaving them to others, if it cannot run them alike. */
export async function worker(options: WorkerOptions): Promise<{ traces: number }> {
  const { consume } = await import("../queue/consume.js");
  const machine = await inspectMachine();
  const stopping = new AbortController();
  const signal = AbortSignal.any([stopping.signal, ...(options.signal ? [options.signal] : [])]);
  setMaxListeners(0, signal);
  const plans = new Map<string, Promise<Prepared>>();
  let [traces, busy] = [0, 0];
  let failure: unknown;
  const idle =
    options.idleSeconds === undefined
      ? undefined
      : setTimeout(() => busy === 0 && stopping.abort(), options.idleSeconds * 1000);

  async function run(lab: Lab, id: string, order: Order, mailbox: Mailbox): Promise<void> {
    const { planned, trials, endpoints } = await cached(plans, fingerprint(order), () => prepare(order, options));
    const trial = trials.get(id);
    if (!trial || signal.aborted || (!trial.scripted && (await isSpent(order, planned, mailbox)))) return;
    const { trace, fatal } = await runTrial(lab, trial, {
      model: endpoints.modelFor(trial),
      verify: SUITES[planned.suite].verify,
      signal,
      // The trace holds these too, so one that does not get through is made good.
      onTurn: (turn) => void (trial.scripted || mailbox.spend({ ...turn, id, model: trial.model }).catch(() => {})),
    });
    // A key or an endpoint that fails here may work for another worker.
    if (fatal === undefined || hasLeaked(labelAll(evidenceOf(trace)))) await mailbox.send({ trace });
    if (fatal !== undefined) throw new UserError(fatal, EXIT.incomplete);
    if (trace.ending.kind === "interrupted") return;
    traces++;
    options.onTrace?.(trace);
  }

  await Lab.use(machine, (lab) =>
    consume({
      url: options.queue,
      concurrency: options.concurrency ?? 4,
      signal,
      onReady: () => options.onReady?.(machine.notices),
      async handle(id, data, mailboxAt) {
        const mailbox = mailboxAt(isObject(data) ? String(data.mailbox) : "");
        busy++;
        try {
          await run(lab, id, readOrder(data), mailbox);
        } catch (error) {
          if (signal.aborted) return;
          failure = error;
          stopping.abort();
          await mailbox.send({ notice: `The worker on ${hostname()} stopped: ${messageOf(error)}` }).catch(() => {});
        } finally {
          busy--;
          idle?.refresh();
        }
      },
    }),
  ).finally(async () => {
    clearTimeout(idle);
    await Promise.allSettled([...plans.values()].map(async (prepared) => (await prepared).endpoints.close()));
  });
  if (failure) throw failure;
  return { traces };
}

function readOrder(data: unknown): Order {
  const version = isObject(data) ? data.version : undefined;
  const { data: order } = orderSchema.safeParse(data);
  if (order && version === VERSION) return order;
  throw new UserError(`The collector is Leakhunt ${version}, and this worker is ${VERSION}. Install the same on both.`);
}

/** Makes the collector's plan from this machine's own files, and holds it to the collector's. */
async function prepare(
  { design, machine, digest }: Order,
  { apiBase, apiKey, catalog, config, mcpConfig }: WorkerOptions,
): Promise<Prepared> {
  const named = apiBase === undefined ? design.apiBase : undefined;
  // Whoever can write to Redis must not be able to choose where this machine's key goes.
  if (named !== undefined && !isLoopback(named) && named !== publicAddress(process.env.OPENAI_BASE_URL ?? ""))
    throw new UserError(
      `The collector names the endpoint ${named}. Pass it to this worker as --api-base, if its key may go there.`,
    );
  const own = { ...design, ...definedOf({ apiBase, apiKey, catalog, config, mcpConfig }) };
  const planned = await plan(own);
  const terms = termsOf(planned);
  if (terms.machine !== machine)
    throw new UserError(
      `The collector has ${machine}, and this worker ${terms.machine}. Install the same, or set LEAKHUNT_SANDBOX and LEAKHUNT_BROWSER alike.`,
    );
  if (terms.digest !== digest)
    throw new UserError(
      "This worker's catalog differs from the collector's. Give both the same tasks, environments, configs and servers.",
    );
  return {
    planned,
    trials: new Map(planned.trials.map((trial) => [trial.id, trial])),
    endpoints: await openEndpoints(planned.models, own),
  };
}

async function isSpent({ design }: Order, { models }: Plan, mailbox: Mailbox): Promise<boolean> {
  if (design.tokenBudget === undefined && design.maxCost === undefined) return false;
  const { total, more } = await mailbox.spentSoFar();
  const budget = Object.assign(new Budget(design), total);
  for (const { spec } of models) for (const spend of more) if (spend.model === spec.label) budget.add(spec, spend);
  return budget.exhausted !== undefined;
}
