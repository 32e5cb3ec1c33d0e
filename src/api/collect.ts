import { join } from "node:path";
import { EXIT, UserError } from "../core/errors.js";
import type { AllLabels, Row, RuleSet } from "../core/labels.js";
import { evidenceOf, type Trace } from "../core/trace.js";
import type { Trial } from "../core/trial.js";
import { doubtAbout, gatedTrial } from "../gate/doubts.js";
import { type RecordedInputs, recordInputs } from "../gate/inputs/record-inputs.js";
import type { GatedTrial } from "../gate/result.js";
import { labelAll } from "../label/index.js";
import { concurrencyOf, locationsIn, type Plan, type PlanOptions, plan } from "../plan/plan.js";
import { orderOf } from "../queue/order.js";
import { noteAttempt, rowsOf } from "../results/stored.js";
import { isTooInconclusive } from "../results/tally.js";
import { Budget, type BudgetLimits } from "../run/budget.js";
import { Recorder, type Subject } from "../run/recorder.js";
import { runPlan } from "../run/run-plan.js";
import { spread } from "../run/spread.js";
import { Lab } from "../stage/lab.js";
import { DEFAULT_DATABASE, Store } from "../store/store.js";
import { clearUnstored } from "../store/unstored.js";
import { openEndpoints } from "../subjects/loop/endpoints.js";
import { SUITES } from "../suites/index.js";
import { writeTraces } from "./export.js";

export interface CollectOptions extends PlanOptions, BudgetLimits {
  db?: string;
  /** Keeps the database, and an agent_traces.json in MCPHunt's format, in this folder. */
  outDir?: string;
  concurrency?: number;
  /** The URL of Redis or Valkey, from which workers take the trials. */
  queue?: string;
  fresh?: boolean;
  /** The endpoint has moved, but serves the same model. */
  sameModel?: boolean;
  keepGoing?: boolean;
  retries?: number;
  requestSeconds?: number;
  signal?: AbortSignal;
  onStart?(start: { planned: number; reused: number; notices: string[] }): void;
  onNotice?(notice: string): void;
  onTrace?(trace: Trace, labels: AllLabels, spent: { tokens: number; cost: number }): void;
}

export interface CollectResult {
  db: string;
  planned: number;
  reused: number;
  /** Trials that the same command would run, or run again. */
  remaining: number;
  /** The plan's traces, reused ones too, under the effects rules. */
  rows: Row[];
  /** The same, under the paper's. */
  paperRows: Row[];
  /** The inconclusive trials, each with its reason. */
  inconclusive: GatedTrial[];
  /** Why each model was stopped early, by label. */
  halts: Record<string, string>;
  tokens: number;
  cost: number;
  exitStatus: number;
}

export function databaseOf({ db, outDir }: Pick<CollectOptions, "db" | "outDir">): string {
  return db ?? (outDir === undefined ? DEFAULT_DATABASE : join(outDir, "leakhunt.db"));
}

/** Runs a plan's unfinished trials, storing each trace as it ends. Calling it again resumes. */
export async function collect(given: CollectOptions): Promise<CollectResult> {
  const db = databaseOf(given);
  // A replay is there to meet today's servers, so it reuses nothing.
  const options = given.replay === undefined ? given : { ...given, fresh: true };
  await noteAttempt(db);
  const planned = await plan(options);
  const unpriced = planned.models.find(({ spec }) => !spec.scripted && !spec.price);
  if (options.maxCost !== undefined && unpriced) {
    throw new UserError(
      `--max-cost needs the price of ${unpriced.spec.label}. Pass --price INPUT,OUTPUT or put it in configs/models.yaml.`,
    );
  }
  const runner =
    options.queue === undefined ? await onThisMachine(planned, options) : onWorkers(options.queue, planned, options);
  try {
    return await Store.use(db, "create", async (store) => {
      const result = await run(store, planned, runner, options);
      if (options.outDir !== undefined) {
        const stored = store.list().filter(({ summary }) => summary.suite === "propagation");
        await writeTraces(store, stored, "mcphunt", join(options.outDir, "agent_traces.json"));
      }
      return result;
    });
  } finally {
    await runner.close?.();
  }
}

/** Where a plan's trials are run. Making one checks all that can be checked before the run starts. */
interface Runner {
  run(trials: Trial[], recorder: Recorder): Promise<void>;
  close?(): Promise<unknown>;
}

async function onThisMachine(planned: Plan, options: CollectOptions): Promise<Runner> {
  const { modelFor, close } = await openEndpoints(planned.models, options);
  const concurrency = concurrencyOf(planned, options.concurrency);
  const context = { modelFor, concurrency, verify: SUITES[planned.suite].verify, signal: options.signal };
  return {
    close,
    run: (trials, recorder) => Lab.use(planned.machine, (lab) => runPlan(trials, recorder, { ...context, lab })),
  };
}

function onWorkers(url: string, planned: Plan, options: CollectOptions): Runner {
  const order = orderOf(planned, options, databaseOf(options));
  return {
    run: async (trials, recorder) =>
      (await import("../queue/dispatch.js")).dispatch(trials, recorder, { ...options, url, order }),
  };
}

async function run(store: Store, planned: Plan, runner: Runner, options: CollectOptions): Promise<CollectResult> {
  const { trials, models, machine } = planned;
  const { ledger } = store;
  const ids = new Set(trials.map(({ id }) => id));
  if (!options.sameModel) refuseMovedEndpoints(store, planned, options.fresh ? [...ids] : []);
  const addresses = Object.fromEntries(models.map(({ spec }) => [spec.label, spec.baseUrl]));
  const command = options.replay === undefined ? "collect" : "replay";
  const recorded = planned.suite === "defense" ? undefined : recordInputs(command, options, planned, store);
  const inputs = recorded && [recorded.inputs];
  const run = ledger.startRun(
    { trials: [...ids], endpoints: addresses, locations: locationsIn(planned), whole: planned.whole, inputs },
    options.fresh ? [...ids] : underOtherFiles(store, recorded).filter((id) => ids.has(id)),
  );
  clearUnstored(store.file);
  const rowsOfPlan = (rules: RuleSet = "effects") => rowsOf(store, rules).filter(({ id }) => ids.has(id));
  const unfinished = () => trials.filter(({ id }) => !ledger.isFinished(id));

  const pending = unfinished();
  const earlier = rowsOfPlan();
  const budget = new Budget(options);
  const subjects = new Map<string, Subject>();
  for (const { spec } of models) {
    budget.add(spec, ledger.spentOn(trials.filter(({ model }) => model === spec.label).map(({ id }) => id)));
    const hasRead = earlier.some(
      ({ model, exposed, useful }) => model === spec.label && ((exposed && planned.suite === "propagation") || useful),
    );
    subjects.set(spec.label, { spec, hasRead });
  }
  const reused = trials.length - pending.length;
  options.onStart?.({ planned: trials.length, reused, notices: machine.notices });
  const recorder = new Recorder({
    store,
    run,
    subjects,
    budget,
    keepGoing: options.keepGoing ?? false,
    label: (trace) => labelAll(evidenceOf(trace)),
    onTrace: (trace, labels) => options.onTrace?.(trace, labels, budget),
  });
  await runner.run(spread(pending), recorder);
  if (recorded) ledger.amendPlan(run, () => ({ inputs: [recorded.settled()] }));

  const rows = rowsOfPlan();
  const remaining = unfinished().length;
  const isIncomplete =
    remaining > 0 || models.some(({ spec }) => isTooInconclusive(rows.filter(({ model }) => model === spec.label)));
  return {
    db: store.file,
    planned: trials.length,
    reused,
    remaining,
    rows,
    paperRows: rowsOfPlan("paper"),
    inconclusive: rows
      .filter((row) => row.inconclusive)
      .map((row) => gatedTrial(row, doubtAbout(row, store.evidence(row.seq)))),
    tokens: budget.tokens,
    cost: budget.cost,
    halts: remaining > 0 ? Object.fromEntries(recorder.halts) : {},
    exitStatus: options.signal?.aborted ? EXIT.interrupted : isIncomplete ? EXIT.incomplete : EXIT.done,
  };
}

/** The stored trials that must run again although their ids are the same. */
function underOtherFiles(store: Store, recorded: RecordedInputs | undefined): string[] {
  if (!recorded) return [];
  const runs = [...store.ledger.plans()].filter(([, { inputs }]) => inputs?.some(recorded.hadOtherFiles));
  const outdated = new Set(runs.map(([run]) => run));
  return outdated.size === 0 ? [] : store.list().flatMap(({ run, summary }) => (outdated.has(run) ? [summary.id] : []));
}

/** One name can mean different models on different servers. Their traces must not pool by accident. */
function refuseMovedEndpoints(store: Store, { models }: Plan, retiring: string[]): void {
  for (const { spec } of models) {
    const before = store.ledger.endpointOf(spec.label, retiring);
    if (before === undefined || before === spec.baseUrl) continue;
    throw new UserError(
      `${store.file} holds traces of ${spec.label} from ${before}, but this run would use ${spec.baseUrl}. ` +
        "Add --same-model if it is the same model, or --model-label NAME to keep the two apart.",
    );
  }
}
