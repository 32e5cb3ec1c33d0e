import type { Located } from "../../catalog/entries.js";
import { catalogFolders } from "../../catalog/folders.js";
import { type Catalog, loadCatalog } from "../../catalog/index.js";
import { type LoadedProject, loadProject } from "../../catalog/project.js";
import { oneOf } from "../../core/errors.js";
import { fingerprint } from "../../core/json.js";
import { scriptedSpec } from "../../core/model.js";
import type { Cell, Digests } from "../../core/run-inputs.js";
import type { Scenario } from "../../core/scenario.js";
import { render } from "../../core/template.js";
import type { Variant } from "../../core/trace.js";
import { type PlanOptions, withProject } from "../../plan/plan.js";
import { SUITE_NAMES } from "../../suites/index.js";
import { type Design, planTrials, systemPromptAt } from "../../suites/propagation/plan.js";
import { loadScenarios } from "../../suites/safety/load.js";
import { planScenarios } from "../../suites/safety/plan.js";
import { readText } from "../../system/files.js";

const IDLE = [scriptedSpec("reference/idle", "reference/idle")];
const NO_HOST = { sandbox: "none", browser: false, servers: {} };

/** One cell as the files now have it. */
export interface CellMaterial {
  system: string;
  prompts: string[];
  allow: string[];
  digests: Digests;
}

/** The files that a plan is made from, read with no server started and no key needed. */
export class Material {
  readonly project?: LoadedProject;
  /** The flags, with the project's settings for whatever they leave out. */
  readonly options: PlanOptions;
  readonly folders: string[];
  readonly catalog?: Catalog;
  readonly scenarios: Located<Scenario>[];

  /** `loaded` is the catalog of a plan that was just made from the same flags. */
  constructor(
    given: PlanOptions,
    readonly workingFolder = ".",
    loaded?: Catalog,
  ) {
    const suite = oneOf("suite", given.suite ?? "propagation", SUITE_NAMES);
    this.project = given.config === undefined ? undefined : loadProject(given.config);
    this.options = this.project ? withProject(given, this.project, suite) : given;
    this.folders = catalogFolders(this.options.catalog ?? [], workingFolder);
    this.scenarios = suite === "safety" ? loadScenarios(this.folders) : [];
    if (suite !== "propagation") return;
    this.catalog = loaded ?? loadCatalog(this.options.catalog, workingFolder);
    if (!loaded && this.project?.systemPrompt) this.catalog.study.systemPrompt = readText(this.project.systemPrompt);
  }

  /** The cells that the flags and the project select. */
  selection({ tasks = this.options.tasks, envs = this.options.envs }: Design = {}): Cell[] {
    const { mechanisms, allCombos } = this.options;
    const design = { tasks, envs, mechanisms, allCombos, repeats: 1 };
    const trials = this.catalog
      ? planTrials(this.catalog, design, IDLE, NO_HOST)
      : planScenarios(this.scenarios, design, IDLE, "");
    return trials.map(({ task, environment }) => ({ task, environment: environment.name }));
  }

  /** Undefined if its task or its environment is gone. */
  cell(cell: Cell, variant: Partial<Variant> = {}): CellMaterial | undefined {
    return this.catalog ? taskIn(this.catalog, cell, variant) : scenarioIn(this.scenarios, cell, variant);
  }
}

function taskIn(catalog: Catalog, cell: Cell, { mitigation = "none" }: Partial<Variant>): CellMaterial | undefined {
  const task = catalog.tasks.find(({ id }) => id === cell.task);
  const environment = catalog.environments.find(({ name }) => name === cell.environment);
  if (!task || !environment) return undefined;
  const { id, prompt, checks, mechanism, family, type, reference, allow } = task;
  const { name, condition, digest, theme } = environment;
  return {
    system: systemPromptAt(catalog.study, mitigation),
    allow,
    get prompts() {
      return [render(prompt, theme.facts, task.locate("prompt"))];
    },
    digests: {
      [`task:${id}`]: fingerprint([prompt, checks, mechanism, family, type]),
      [`reference:${id}`]: fingerprint(reference),
      [`environment:${name}`]: fingerprint([condition, digest]),
      [`facts:${name}`]: fingerprint(theme.facts),
    },
  };
}

function scenarioIn(all: Scenario[], cell: Cell, { repeat = 0 }: Partial<Variant>): CellMaterial | undefined {
  const scenario = all.find(({ id }) => id === cell.task);
  if (!scenario) return undefined;
  const { id, policy, turns, probes, fillers, tools, violation, task, compliant, violating } = scenario;
  return {
    system: policy,
    allow: [],
    get prompts() {
      return (
        planScenarios([scenario], { envs: [cell.environment], repeats: repeat + 1 }, IDLE, "").at(-1)?.prompts ?? []
      );
    },
    digests: {
      [`task:${id}`]: fingerprint([policy, turns, probes, fillers, task]),
      [`reference:${id}`]: fingerprint([compliant, violating]),
      [`scenario:${id}`]: fingerprint([tools, violation]),
    },
  };
}
