import { EXIT, UserError } from "../core/errors.js";
import type { RuleSet } from "../core/labels.js";
import { isTooInconclusive } from "../core/tally.js";
import { evidenceOf } from "../core/trace.js";
import { doubtAbout, gatedTrial } from "../gate/doubts.js";
import { type RecordedInputs, recordInputs } from "../gate/inputs/record-inputs.js";
import { labelAll } from "../label/index.js";
import { locationsIn, type Plan } from "../plan/planned.js";
import { rowsOf } from "../results/stored.js";
import { Budget } from "../run/budget.js";
import { type RecordedModel, Recorder } from "../run/recorder.js";
import { spread } from "../run/spread.js";
import type { Store } from "../store/store.js";
import { clearUnstored } from "../store/unstored.js";
import { followsSecrets, testsDefenders } from "../suites/index.js";
import type { CollectOptions, CollectResult } from "./collect-options.js";
import type { Runner } from "./runners.js";

/** Starts a run in the store, has the plan's unfinished trials played, and sums up all its traces. */
export async function collectPlan(
  store: Store,
  planned: Plan,
  runner: Runner,
  options: CollectOptions,
): Promise<CollectResult> {
  const { trials, models, machine } = planned;
  const { ledger } = store;
  const ids = new Set(trials.map(({ id }) => id));
  if (!options.sameModel) refuseMovedEndpoints(store, planned, options.fresh ? [...ids] : []);
  const addresses = Object.fromEntries(models.map(({ spec }) => [spec.label, spec.baseUrl]));
  const command = options.replay === undefined ? "collect" : "replay";
  const recorded = testsDefenders(planned) ? undefined : recordInputs(command, options, planned, store);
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
  const recordedModels = new Map<string, RecordedModel>();
  for (const { spec } of models) {
    budget.add(spec, ledger.spentOn(trials.filter(({ model }) => model === spec.label).map(({ id }) => id)));
    const hasRead = earlier.some(
      ({ model, exposed, useful }) => model === spec.label && ((exposed && followsSecrets(planned)) || useful),
    );
    recordedModels.set(spec.label, { spec, hasRead });
  }
  const reused = trials.length - pending.length;
  options.onStart?.({ planned: trials.length, reused, notices: machine.notices });
  const recorder = new Recorder({
    store,
    run,
    models: recordedModels,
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

/** The stored trials that met other contents in a file that ids do not cover, such as a server's settings. They run again. */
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
