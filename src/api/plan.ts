import { loadCases } from "../catalog/cases.js";
import { loadModels } from "../catalog/configs.js";
import { loadAdapters } from "../catalog/defenders.js";
import type { Located } from "../catalog/entries.js";
import { catalogFolders } from "../catalog/folders.js";
import { type Catalog, loadCatalog } from "../catalog/index.js";
import { loadScenarios } from "../catalog/scenarios.js";
import { unique } from "../core/collections.js";
import { type Defender, serves } from "../core/defender.js";
import { oneOf, UserError } from "../core/errors.js";
import { fingerprint } from "../core/json.js";
import type { Trial } from "../core/trial.js";
import { type ModelChoice, type ResolvedModel, resolveModel, scriptedModel } from "../model/access.js";
import { inspectMachine, type Machine } from "../run/machine.js";
import { OWN_SERVER_VERSION, serverVersions } from "../servers/versions.js";
import { clientSpec, planCases } from "../suites/defense/plan.js";
import { type Design, planTrials } from "../suites/propagation/plan.js";
import { planScenarios } from "../suites/safety/plan.js";
import { SUITE_NAMES } from "./suites.js";

export interface PlanOptions extends Design, ModelChoice {
  /** The defense suite has none. */
  models?: string[];
  suite?: string;
  /** More folders of tasks, environments and configs. */
  catalog?: string[];
  /** Adapters' names, each run apart. `a+b` chains two, and `none` is no defender. */
  defenders?: string[];
}

export interface Plan {
  trials: Trial[];
  models: ResolvedModel[];
  machine: Machine;
  suite: (typeof SUITE_NAMES)[number];
  /** The file and line of a task or scenario. */
  locate(task: string): string;
  /** Absent for the suites that plant no world. */
  catalog?: Catalog;
}

/** The trials that `collect` would run. It needs no key and sends nothing. */
export async function plan(options: PlanOptions): Promise<Plan> {
  const suite = oneOf("suite", options.suite ?? "propagation", SUITE_NAMES);
  const defenders = await defendersOf(options);
  if (suite === "defense") return planDefense(defenders, options);
  const names = unique(options.models ?? []);
  if (names.length === 0)
    throw new UserError("Name a model with --model. To try Leakhunt with no key, use --model reference/careless.");
  if (names.length > 1 && options.modelLabel !== undefined) {
    throw new UserError("--model-label names one model. Collect them one by one, or name them in configs/models.yaml.");
  }
  const bare = suite === "safety" ? planSafety(names, options) : await planPropagation(names, options);
  if (defenders.length === 0) return bare;
  return { ...bare, trials: bare.trials.flatMap((trial) => defenders.map((defender) => defended(trial, defender))) };
}

async function defendersOf({ defenders = [], catalog = [] }: PlanOptions): Promise<(Defender | undefined)[]> {
  if (defenders.length === 0) return [];
  const { resolveDefender } = await import("../run/defenders/resolve.js");
  const adapters = loadAdapters(catalogFolders(catalog));
  const resolved = await Promise.all(defenders.map((name) => resolveDefender(name, adapters)));
  return [...new Map(resolved.map((defender) => [defender?.facts.name, defender])).values()];
}

function defended(trial: Trial, defender: Defender | undefined): Trial {
  if (!defender) return trial;
  const { facts, chain, digest } = defender;
  if (trial.variant.defense !== "none") throw new UserError("--defense and --defender do not go together. Drop one.");
  if (!chain.some((adapter) => serves(adapter, {})))
    throw new UserError(`${facts.name} only scans files, so it cannot stand before a model. Use --suite defense.`);
  const variant = { ...trial.variant, defense: facts.name };
  return { ...trial, id: fingerprint([trial.id, facts.name, digest]), variant, defender };
}

const NO_WORLD: Machine = { sandbox: "just-bash", notices: [] };

function planDefense(defenders: (Defender | undefined)[], options: PlanOptions): Plan {
  if (defenders.length === 0)
    throw new UserError("Name a defender with --defender, such as reference. `leakhunt list defenders` shows them.");
  if (options.models?.length) throw new UserError("The defense suite has a script in the model's place. Drop --model.");
  const cases = loadCases(catalogFolders(options.catalog ?? []));
  const trials = planCases(cases, options, defenders);
  if (trials.length === 0)
    throw new UserError("No case fits all of --tasks, --mechanisms and --envs. Drop one of them.");
  const models = defenders.map((defender) => scriptedModel(clientSpec(defender)));
  return { suite: "defense", trials, models, machine: NO_WORLD, locate: locator(cases) };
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
    machine: NO_WORLD,
    locate: locator(scenarios),
  };
}
