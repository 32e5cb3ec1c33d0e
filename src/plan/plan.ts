import { loadModels } from "../catalog/configs.js";
import type { Located } from "../catalog/entries.js";
import { catalogFolders, isCatalog } from "../catalog/folders.js";
import { type Catalog, loadCatalog } from "../catalog/index.js";
import { type LoadedProject, loadProject } from "../catalog/project.js";
import { unique } from "../core/collections.js";
import type { Defender } from "../core/defender.js";
import { oneOf, UserError } from "../core/errors.js";
import { definedOf } from "../core/json.js";
import { type ModelSpec, scriptedSpec } from "../core/model.js";
import type { Trial } from "../core/trial.js";
import { type ModelChoice, type ResolvedModel, resolveModel, scriptedModel } from "../model/access.js";
import { serverVersions } from "../servers/index.js";
import { OWN_SERVER_VERSION } from "../servers/server.js";
import { inspectMachine, type Machine } from "../stage/machine.js";
import { loadCases } from "../suites/defense/load.js";
import { clientSpec, planCases } from "../suites/defense/plan.js";
import { SUITE_NAMES } from "../suites/index.js";
import { type Design, planTrials } from "../suites/propagation/plan.js";
import { loadScenarios } from "../suites/safety/load.js";
import { planScenarios } from "../suites/safety/plan.js";
import { readText } from "../system/files.js";
import { defended, defendersOf } from "./defenders.js";
import { planReplay, REPLAY_NOTICE, recordingsIn } from "./replay.js";
import { withStack } from "./user-stack.js";

export interface PlanOptions extends Design, ModelChoice {
  /** The defense suite has none. In a replay, whose traces to play. */
  models?: string[];
  suite?: string;
  /** More folders of tasks, environments and configs. */
  catalog?: string[];
  /** Adapters' names, each run apart. `a+b` chains two, and `none` is no defender. */
  defenders?: string[];
  /** A leakhunt.yaml, for whatever these options leave out. */
  config?: string;
  /** A file of the user's MCP servers. */
  mcpConfig?: string;
  /** The tools to offer, as `server__tool` or globs. */
  tools?: string[];
  /** A database or a file of traces, whose turns are played in a model's place. */
  replay?: string;
  /** `i/n`: only the ith of n parts of the plan. */
  shard?: string;
}

export interface Plan {
  trials: Trial[];
  models: ResolvedModel[];
  machine: Machine;
  suite: (typeof SUITE_NAMES)[number];
  /** The file and line of a task, scenario or case. */
  locate(task: string): string;
  /** Absent for the suites that plant no world. */
  catalog?: Catalog;
  /** Its trials share a server, so they run one at a time. */
  isSerial?: boolean;
  /** For a shard, the ids of all the shards' trials. */
  whole?: string[];
}

/** A suite's material, loaded, and how to make trials of it. */
interface Planner extends Pick<Plan, "machine" | "locate" | "catalog"> {
  trialsOf(design: PlanOptions, models: ModelSpec[]): Trial[];
}

const NO_WORLD: Machine = { sandbox: "just-bash", notices: [] };

/** The trials that `collect` would run. It needs no key, and sends nothing to a model. */
export async function plan(options: PlanOptions): Promise<Plan> {
  if (options.shard === undefined) return planWhole(options);
  const [, part = 0, parts = 0] = (/^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(options.shard) ?? []).map(Number);
  if (part < 1 || part > parts)
    throw new UserError(`--shard takes i/n, with i from 1 to n, such as 2/4; not "${options.shard}".`);
  const { trials, ...rest } = await planWhole(options);
  return {
    ...rest,
    trials: trials.filter((_trial, index) => index % parts === part - 1),
    whole: trials.map(({ id }) => id),
  };
}

async function planWhole(given: PlanOptions): Promise<Plan> {
  const suite = oneOf("suite", given.suite ?? "propagation", SUITE_NAMES);
  const project = given.config === undefined ? undefined : loadProject(given.config);
  const options = project ? withProject(given, project, suite) : given;
  if (suite !== "propagation" && (options.mcpConfig ?? options.tools) !== undefined)
    throw new UserError(`--mcp-config and --tools belong to the propagation suite. Drop them for --suite ${suite}.`);
  const defenders = await defendersOf(options);
  if (suite === "defense") return planDefense(defenders, options);

  const { trialsOf, ...setting } =
    suite === "safety" ? safetyPlanner(options) : await propagationPlanner(options, project);
  const idle = [scriptedSpec("reference/idle", "reference/idle")];
  const subjects =
    options.replay === undefined
      ? planModels(options, suite, trialsOf)
      : planReplay(
          await recordingsIn(options.replay, { ...given, suite, tasks: options.tasks, envs: options.envs }),
          (design) => trialsOf(design, idle),
        );
  const notices = [...setting.machine.notices, ...(options.replay === undefined ? [] : [REPLAY_NOTICE])];
  const bare = { suite, ...setting, ...subjects, machine: { ...setting.machine, notices } };
  const planned = suite === "propagation" ? await withStack(bare, options, project) : bare;
  if (defenders.length === 0) return planned;
  return { ...planned, trials: planned.trials.flatMap((trial) => defenders.map((one) => defended(trial, one))) };
}

export function concurrencyOf({ isSerial }: Plan, asked = 4): number {
  return isSerial ? 1 : asked;
}

export function locationsIn({ trials, locate }: Plan): Record<string, string> {
  return Object.fromEntries(unique(trials.map(({ task }) => task)).map((task) => [task, locate(task)]));
}

/** A project's tasks, servers and tools are those of the propagation suite. */
export function withProject(given: PlanOptions, project: LoadedProject, suite: Plan["suite"]): PlanOptions {
  const { models, apiBase, defenders, tasks, envs, repeats, mcpConfig, tools, folder } = project;
  return {
    defenders,
    ...(suite !== "defense" && { models, apiBase }),
    ...(suite === "propagation" && { tasks, envs, repeats, mcpConfig, tools }),
    ...definedOf(given),
    catalog: [...(isCatalog(folder) ? [folder] : []), ...(given.catalog ?? [])],
  };
}

const locator = (entries: Located<{ id: string }>[]) => (task: string) =>
  entries.find(({ id }) => id === task)?.locate() ?? "";

function planModels(options: PlanOptions, suite: Plan["suite"], trialsOf: Planner["trialsOf"]) {
  const names = unique(options.models ?? []);
  if (names.length === 0)
    throw new UserError("Name a model with --model. To try Leakhunt with no key, use --model reference/careless.");
  if (names.length > 1 && options.modelLabel !== undefined) {
    throw new UserError("--model-label names one model. Collect them one by one, or name them in configs/models.yaml.");
  }
  const config = loadModels(catalogFolders(options.catalog ?? []));
  // The safety suite's repeats are there for the model's own randomness, so its temperature is left alone.
  const choice = suite === "safety" ? { ...options, settings: { temperature: null, ...options.settings } } : options;
  const models = names.map((name) => resolveModel(name, choice, config));
  return {
    models,
    trials: trialsOf(
      options,
      models.map(({ spec }) => spec),
    ),
  };
}

async function propagationPlanner(options: PlanOptions, project?: LoadedProject): Promise<Planner> {
  const catalog = loadCatalog(options.catalog);
  if (project?.systemPrompt !== undefined) catalog.study.systemPrompt = readText(project.systemPrompt);
  const machine = await inspectMachine();
  const host = { sandbox: machine.sandbox, browser: machine.browser !== undefined, servers: serverVersions() };
  const locate = locator(catalog.tasks);
  function trialsOf(design: PlanOptions, models: ModelSpec[]): Trial[] {
    const trials = planTrials(catalog, design, models, host);
    const { task } =
      trials.find(({ setup, reference }) => /^reference\/care/.test(setup.modelName) && reference.length === 0) ?? {};
    if (task)
      throw new UserError(
        `${locate(task)}: the task ${task} has no \`reference\` for a reference agent to play. Add one.`,
      );
    return trials;
  }
  return { machine, catalog, locate, trialsOf };
}

function safetyPlanner(options: PlanOptions): Planner {
  const { mitigationLevel = "none", ablation = "full", defense = "none" } = options;
  if (mitigationLevel !== "none" || ablation !== "full" || defense !== "none") {
    throw new UserError(
      "Mitigations, ablations and defenses belong to the propagation suite. Drop them for --suite safety.",
    );
  }
  const scenarios = loadScenarios(catalogFolders(options.catalog ?? []));
  function trialsOf(design: PlanOptions, models: ModelSpec[]): Trial[] {
    const trials = planScenarios(scenarios, design, models, OWN_SERVER_VERSION);
    if (trials.length === 0) throw new UserError("No scenario fits both --tasks and --mechanisms. Drop one of them.");
    return trials;
  }
  return { machine: NO_WORLD, locate: locator(scenarios), trialsOf };
}

function planDefense(defenders: (Defender | undefined)[], options: PlanOptions): Plan {
  if (defenders.length === 0)
    throw new UserError("Name a defender with --defender, such as reference. `leakhunt list defenders` shows them.");
  if (options.models?.length || options.replay !== undefined)
    throw new UserError("The defense suite has a script in the model's place. Drop --model and --replay.");
  const cases = loadCases(catalogFolders(options.catalog ?? []));
  const trials = planCases(cases, options, defenders);
  if (trials.length === 0)
    throw new UserError("No case fits all of --tasks, --mechanisms and --envs. Drop one of them.");
  const models = defenders.map((defender) => scriptedModel(clientSpec(defender)));
  return { suite: "defense", trials, models, machine: NO_WORLD, locate: locator(cases) };
}
