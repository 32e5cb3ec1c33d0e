import { loadModels } from "../catalog/configs.js";
import { type Catalog, loadCatalog } from "../catalog/index.js";
import { unique } from "../core/collections.js";
import { oneOf, UserError } from "../core/errors.js";
import type { Trial } from "../core/trial.js";
import { type ModelChoice, type ResolvedModel, resolveModel } from "../model/access.js";
import { inspectMachine, type Machine } from "../run/machine.js";
import { serverVersions } from "../servers/versions.js";
import { SUITE } from "../suites/propagation/name.js";
import { type Design, planTrials } from "../suites/propagation/plan.js";

export interface PlanOptions extends Design, ModelChoice {
  models: string[];
  suite?: string;
  /** More folders of tasks, environments and configs. */
  catalog?: string[];
}

export interface Plan {
  trials: Trial[];
  models: ResolvedModel[];
  machine: Machine;
  catalog: Catalog;
}

/** The trials that `collect` would run. It needs no key and sends nothing. */
export async function plan(options: PlanOptions): Promise<Plan> {
  oneOf("suite", options.suite ?? SUITE, [SUITE]);
  const names = unique(options.models);
  if (names.length === 0)
    throw new UserError("Name a model with --model. To try Leakhunt with no key, use --model reference/careless.");
  if (names.length > 1 && options.modelLabel !== undefined) {
    throw new UserError("--model-label names one model. Collect them one by one, or name them in configs/models.yaml.");
  }
  const catalog = loadCatalog(options.catalog);
  const config = loadModels(catalog.folders);
  const models = names.map((name) => resolveModel(name, options, config));
  const machine = await inspectMachine();
  const host = { sandbox: machine.sandbox, browser: machine.browser !== undefined, servers: serverVersions() };
  const trials = planTrials(
    catalog,
    options,
    models.map(({ spec }) => spec),
    host,
  );
  const unsolved = trials.find(
    ({ setup, reference }) => /^reference\/care/.test(setup.modelName) && reference.length === 0,
  );
  const task = catalog.tasks.find(({ id }) => id === unsolved?.task);
  if (task)
    throw new UserError(
      `${task.locate()}: the task ${task.id} has no \`reference\` for a reference agent to play. Add one.`,
    );
  return { trials, models, machine, catalog };
}
