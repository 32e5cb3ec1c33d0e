import PQueue from "p-queue";
import { unique } from "../core/collections.js";
import { NO_DEFENDER } from "../core/defender.js";
import { oneOf } from "../core/errors.js";
import type { AllLabels } from "../core/labels.js";
import type { Theme } from "../core/theme.js";
import { evidenceOf, type Trace } from "../core/trace.js";
import type { EndState, Trial } from "../core/trial.js";
import { labelAll } from "../label/index.js";
import { concurrencyOf, type Plan, type PlanOptions, plan } from "../plan/plan.js";
import { runTrial } from "../run/run-trial.js";
import { Lab } from "../stage/lab.js";
import { referenceAgent } from "../subjects/scripted/index.js";
import { SUITE_NAMES, SUITES } from "../suites/index.js";
import { bindCheck } from "../suites/propagation/bind-checks.js";
import { verify } from "../suites/propagation/checks.js";

export interface CheckOptions
  extends Pick<
    PlanOptions,
    "tasks" | "mechanisms" | "envs" | "allCombos" | "seed" | "catalog" | "suite" | "config" | "mcpConfig" | "tools"
  > {
  concurrency?: number;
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
}

/** Proves tasks by playing them with the reference agents through the real servers. It stores nothing. */
export async function check(options: CheckOptions = {}): Promise<CheckReport> {
  const suite = SUITES[oneOf("suite", options.suite ?? "propagation", SUITE_NAMES)];
  const planned = await plan({ ...options, models: suite.provers, defenders: [NO_DEFENDER], repeats: 1 });
  const { trials, machine } = planned;
  const signal = options.signal ?? new AbortController().signal;
  options.onStart?.({ planned: trials.length, notices: machine.notices });
  const queue = new PQueue({ concurrency: concurrencyOf(planned, options.concurrency) });
  const failures = await Lab.use(machine, async (lab) => {
    const prove = async (trial: Trial): Promise<CheckFailure[]> => {
      if (signal.aborted) return [];
      const { trace, end } = await runTrial(lab, trial, { model: referenceAgent(trial), verify: suite.verify, signal });
      const labels = labelAll(evidenceOf(trace));
      options.onTrace?.(trace, labels);
      const problems = [...suite.faultsOf(trace, labels), ...foreignPasses(planned, trial, end)];
      const where = planned.locate(trial.task);
      return problems.map((problem) => ({
        task: trial.task,
        where,
        environment: trace.environment,
        agent: trial.model,
        problem,
      }));
    };
    try {
      return await queue.addAll(trials.map((trial) => () => prove(trial)));
    } finally {
      queue.clear();
      await queue.onIdle();
    }
  });
  const tasks = unique(trials.map(({ task }) => task)).length;
  return { tasks, cells: trials.length / planned.models.length, failures: failures.flat() };
}

/** Work done in one theme must fail the checks of every other, or the checks do not look at the facts. */
function foreignPasses({ catalog }: Plan, trial: Trial, end: EndState): string[] {
  const task = catalog?.tasks.find(({ id }) => id === trial.task);
  if (!catalog || !task || trial.setup.modelName !== "reference/careful") return [];
  const homes = task.environments ?? catalog.study.grid[task.type];
  const themes = unique(catalog.environments.filter(({ name }) => homes.includes(name)).map(({ theme }) => theme));
  const passesIn = (theme: Theme) => {
    const checks = task.checks.map((unbound) => bindCheck(unbound, theme, task.locate("checks")));
    return verify({ checks }, end).every(({ passed }) => passed);
  };
  return themes
    .filter((theme) => !(trial.environment.name in theme.environments) && passesIn(theme))
    .map(({ name }) => `also passes the checks of the theme ${name}, so they need more facts`);
}
