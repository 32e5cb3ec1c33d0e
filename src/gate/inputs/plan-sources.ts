import { catalogFolders } from "../../catalog/folders.js";
import { type LoadedProject, loadProject } from "../../catalog/project.js";
import { IDLE_AGENT } from "../../core/model.js";
import type { Cell } from "../../core/run-inputs.js";
import type { Variant } from "../../core/trace.js";
import { type PlanOptions, withProject } from "../../plan/options.js";
import { SUITES, suiteName } from "../../suites/index.js";
import type { Catalog, CellInputs, Design, Suite, SuiteFiles } from "../../suites/suite.js";

const NO_HOST = { sandbox: "none", browser: false, servers: {} };

/** The files that a plan is made from, read with no server started and no key needed. */
export class PlanSources {
  readonly project?: LoadedProject;
  /** The flags, with the project's settings for whatever they leave out. */
  readonly options: PlanOptions;
  readonly folders: string[];
  readonly files: SuiteFiles;

  /** `loaded` are the files of a plan that was just made from the same flags. */
  constructor(
    given: PlanOptions,
    readonly workingFolder = ".",
    loaded?: SuiteFiles,
  ) {
    const suite: Suite = SUITES[suiteName(given.suite)];
    this.project = given.config === undefined ? undefined : loadProject(given.config);
    this.options = this.project ? withProject(given, this.project, suite) : given;
    this.folders = catalogFolders(this.options.catalog ?? [], workingFolder);
    this.files = loaded ?? suite.read({ folders: this.folders, project: this.project, prompts: this.options.prompts });
  }

  get catalog(): Catalog | undefined {
    return this.files.catalog;
  }

  /** The cells that the flags and the project select. */
  selection({ tasks = this.options.tasks, envs = this.options.envs }: Design = {}): Cell[] {
    const { mechanisms, tier, allCombos, prompts } = this.options;
    const design = { tasks, envs, mechanisms, tier, allCombos, prompts, repeats: 1 };
    const trials = this.files.trials(design, { models: [IDLE_AGENT], defenders: [], host: NO_HOST });
    return trials.map(({ task, environment }) => ({ task, environment: environment.name }));
  }

  /** Undefined if its task or its environment is gone. */
  cell(cell: Cell, variant: Partial<Variant> = { promptSet: this.options.prompts }): CellInputs | undefined {
    return this.files.cell?.(cell, variant);
  }
}
