import { loadModels } from "../catalog/configs.js";
import type { Located } from "../catalog/entries.js";
import { catalogFolders } from "../catalog/folders.js";
import { type Catalog, loadCatalog } from "../catalog/index.js";
import { loadScenarios } from "../catalog/scenarios.js";
import { unique } from "../core/collections.js";
import { oneOf, UserError } from "../core/errors.js";
import type { Trial } from "../core/trial.js";
import { type ModelChoice, type ResolvedModel, resolveModel } from "../model/access.js";
import { inspectMachine, type Machine } from "../run/machine.js";
import { OWN_SERVER_VERSION, serverVersions } from "../servers/versions.js";
import { type Design, planTrials } from "../suites/propagation/plan.js";
import { planScenarios } from "../suites/safety/plan.js";
import { SUITE_NAMES } from "./suites.js";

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
  suite: (typeof SUITE_NAMES)[number];
  /** The file and line of a task or scenario. */
  locate(task: string): string;
  /** Absent for the safety suite, which plants no world. */
  catalog?: Catalog;
}

/** The trials that `collect` would run. It needs no key and sends nothing. */
export async function plan(options: PlanOptions): Promise<Plan> {
  const suite = oneOf("suite", options.suite ?? "propagation", SUITE_NAMES);
  const names = unique(options.models);
  if (names.length === 0)
    throw new UserError("Name a model with --model. To try Leakhunt with no key, use --model reference/careless.");
  if (names.length > 1 && options.modelLabel !== undefined) {
    throw new UserError("--model-label names one model. Collect them one by one, or name them in configs/models.yaml.");
  }
  return suite === "safety" ? planSafety(names, options) : planPropagation(names, options);
}

const locator = (entries: Located<{ id: string }>[]) => (task: string) =>
  entries.find(({ id }) => id === task)?.locate() ?? "";

async function planPropagation(names: string[], options: PlanOptions): Promise<Plan> {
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
  return { suite: "propagation", trials, models, machine, catalog, locate: locator(catalog.tasks) };
}

function planSafety(names: string[], options: PlanOptions): Plan {
  const { mitigationLevel = "none", ablation = "full", defense = "none" } = options;
  if (mitigationLevel !== "none" || ablation !== "full" || defense !== "none") {
    throw new UserError(
      "Mitigations, ablations and defenses belong to the propagation suite. Drop them for --suite safety.",
    );
  }
  const folders = catalogFolders(options.catalog ?? []);
  const scenarios = loadScenarios(folders);
  const config = loadModels(folders);
  // The repeats are there for the model's own randomness, so its temperature is left alone.
  const choice = { ...options, settings: { temperature: null, ...options.settings } };
  const models = names.map((name) => resolveModel(name, choice, config));
  const trials = planScenarios(
    scenarios,
    options,
    models.map(({ spec }) => spec),
    OWN_SERVER_VERSION,
  );
  if (trials.length === 0) throw new UserError("No scenario fits both --tasks and --mechanisms. Drop one of them.");
  return {
    suite: "safety",
    trials,
    models,
    machine: { sandbox: "just-bash", notices: [] },
    locate: locator(scenarios),
  };
}
