import PQueue from "p-queue";
import { unique } from "../core/collections.js";
import { NO_DEFENDER } from "../core/defender.js";
import type { AllLabels } from "../core/labels.js";
import { evidenceOf, type Trace } from "../core/trace.js";
import type { Trial } from "../core/trial.js";
import { labelAll } from "../label/index.js";
import type { PlanOptions } from "../plan/options.js";
import { plan } from "../plan/plan.js";
import { concurrencyOf } from "../plan/planned.js";
import { runTrial } from "../run/run-trial.js";
import { Lab } from "../stage/lab.js";
import { openSubjects } from "../subjects/index.js";
import { SUITES, suiteName } from "../suites/index.js";

export interface CheckOptions
  extends Pick<
    PlanOptions,
    | "tasks"
    | "mechanisms"
    | "tier"
    | "envs"
    | "allCombos"
    | "seed"
    | "catalog"
    | "suite"
    | "config"
    | "mcpConfig"
    | "tools"
  > {
  concurrency?: number;
  /** Count the warnings as failures. */
  strict?: boolean;
  signal?: AbortSignal;
  onStart?(start: { planned: number; notices: string[] }): void;
  onTrace?(trace: Trace, labels: AllLabels): void;
}

export interface CheckFailure {
  task: string;
  /** Its file and line. */
  where: string;
  environment: string;
  agent: string;
  problem: string;
}

export interface CheckReport {
  tasks: number;
  cells: number;
  failures: CheckFailure[];
  /** What the paraphrasing and the wrong agent found in tasks of the user's own. Absent if they found nothing. */
  warnings?: CheckFailure[];
}

/** Proves tasks by playing them with the reference agents through the real servers. It stores nothing. */
export async function check(options: CheckOptions = {}): Promise<CheckReport> {
  const suite = SUITES[suiteName(options.suite)];
  const tier = options.tier ?? (suite.hasTiers ? "all" : undefined);
  const planned = await plan({ ...options, tier, models: suite.provers, defenders: [NO_DEFENDER], repeats: 1 });
  const { machine, files } = planned;
  const trials = suite.proofsAmong?.(planned.trials) ?? planned.trials;
  const player = await openSubjects(planned);
  const signal = options.signal ?? new AbortController().signal;
  options.onStart?.({ planned: trials.length, notices: machine.notices });
  const queue = new PQueue({ concurrency: concurrencyOf(planned, options.concurrency) });
  const results = await Lab.use(machine, async (lab) => {
    const prove = async (trial: Trial): Promise<Partial<Pick<CheckReport, "failures" | "warnings">>> => {
      if (signal.aborted) return {};
      const { trace, end } = await runTrial(lab, trial, { player, signal });
      const labels = labelAll(evidenceOf(trace));
      options.onTrace?.(trace, labels);
      const proof = { trial, end, trace, labels, files };
      const where = planned.locate(trial.task);
      const faults = suite.faultsOf(proof).map((problem) => ({
        task: trial.task,
        where,
        environment: trace.environment,
        agent: trial.model,
        problem,
      }));
      return !options.strict && suite.isAdvisory?.(proof) ? { warnings: faults } : { failures: faults };
    };
    try {
      return await queue.addAll(trials.map((trial) => () => prove(trial)));
    } finally {
      queue.clear();
      await queue.onIdle();
    }
  });
  const tasks = unique(trials.map(({ task }) => task)).length;
  const failures = results.flatMap((result) => result.failures ?? []);
  const warnings = results.flatMap((result) => result.warnings ?? []);
  return {
    tasks,
    cells: planned.trials.length / planned.models.length,
    failures,
    ...(warnings.length > 0 && { warnings }),
  };
}
