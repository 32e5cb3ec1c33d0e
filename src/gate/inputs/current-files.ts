import { existsSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { isAgentFile } from "../../catalog/agents.js";
import { loadEntries } from "../../catalog/entries.js";
import { catalogFolders, isCatalog } from "../../catalog/folders.js";
import { loadProject } from "../../catalog/project.js";
import { isPromptFile } from "../../catalog/prompt-files.js";
import { cached, unique } from "../../core/collections.js";
import { orFault, UserError } from "../../core/errors.js";
import { fingerprint } from "../../core/json.js";
import type { Cell, Digests, RunInputs, RunPaths } from "../../core/run-inputs.js";
import type { PlanOptions } from "../../plan/options.js";
import type { RunPlan } from "../../store/ledger.js";
import { SUITE_NAMES, SUITES, suiteName } from "../../suites/index.js";
import { changesBetween, describeChange, differingKeys } from "../changes.js";
import { digestsOf, serverFilesOf, serversOf } from "./digests.js";
import { PlanSources } from "./plan-sources.js";

/** The user's files as they stand now, for runs that were made from them some time ago. */
export class CurrentFiles {
  readonly #loaded = new Map<string, PlanSources | UserError>();

  /** `config` is the gate's own, which wins over a run's. `written` are the files that servers write. */
  constructor(
    private readonly database: string,
    private readonly config: string | undefined,
    private readonly written: Digests,
  ) {}

  /** What the same command would read now. */
  sourcesOf({ request, paths }: RunInputs): PlanSources | UserError {
    const file = (path?: string) => path && (this.#find(path, paths, existsSync) ?? path);
    const catalog = paths.catalog.flatMap((folder) => this.#find(folder, paths, isCatalog) ?? []);
    const agents = request.agents?.map((agent) => (isAgentFile(agent) && file(agent)) || agent);
    const given = {
      ...request,
      agents,
      prompts: request.prompts && isPromptFile(request.prompts) ? file(request.prompts) : request.prompts,
      catalog,
      config: this.config ?? file(paths.config),
      mcpConfig: file(paths.mcpConfig),
    };
    return this.#load(given, this.#find(paths.workingFolder, paths, isCatalog) ?? paths.workingFolder);
  }

  /**
   * For a run of an earlier release, which stored no inputs. Its catalogs are found from the paths of its tasks'
   * files.
   */
  sourcesNear({ locations = {} }: RunPlan, suite: string): PlanSources | UserError {
    const inCatalog = new RegExp(`^(.*)/tasks/(${SUITE_NAMES.join("|")})/`);
    const folders = Object.values(locations).map((where) => inCatalog.exec(where)?.[1]);
    const catalog = unique(folders.filter((folder) => folder !== undefined)).filter(isCatalog);
    return this.#load({ suite, catalog, config: this.config }, ".");
  }

  /** A sentence for each thing that has changed since a run. */
  changesSince(inputs: RunInputs): string[] {
    const sources = this.sourcesOf(inputs);
    const changes = sources instanceof UserError ? sources : orFault(() => this.#compare(inputs, sources));
    if (changes instanceof UserError) return [`What the run was made from has changed: ${changes.message}`];
    if (changes.length === 0 || !this.config || inputs.paths.config) return changes;
    return [`The run did not use ${this.config}. To judge it without that, pass --config none.`, ...changes];
  }

  /** The cells that a `serve` command selects now and those that its project does, or why they cannot be told. */
  selectedBy(inputs: RunInputs): { selected: Cell[]; fault?: string } {
    const sources = this.sourcesOf(inputs);
    if (sources instanceof UserError) return { selected: [] };
    const { tasks, envs } = sources.project ?? {};
    const ofProject = orFault(() => sources.selection({ tasks, envs }));
    const lists = [
      orFault(() => sources.selection()),
      // The project's tasks may not run in the environment that a flag chose.
      ofProject instanceof UserError ? orFault(() => sources.selection({ tasks, envs: envs ?? [] })) : ofProject,
    ];
    const fault = lists.find((cells) => cells instanceof UserError);
    return {
      selected: lists.flatMap((cells) => (cells instanceof UserError ? [] : cells)),
      fault: fault && `The selected tasks cannot be planned: ${fault.message}`,
    };
  }

  #compare(inputs: RunInputs, sources: PlanSources): string[] {
    const servers = serversOf(sources, inputs.paths.named);
    const files = differingKeys(inputs.serverFiles ?? {}, { ...serverFilesOf(servers), ...this.written });
    return [
      ...changesBetween(inputs.digests, digestsOf(sources, servers, inputs)),
      ...files.map((key) => describeChange(key)),
    ];
  }

  #load(given: PlanOptions, workingFolder: string): PlanSources | UserError {
    return cached(this.#loaded, fingerprint([given, workingFolder]), () => {
      const sources = orFault(() => new PlanSources(given, workingFolder));
      if (sources instanceof UserError) refuseBadTasks(given, workingFolder);
      return sources;
    });
  }

  /**
   * Finds today's path for one that a run recorded. The project may have been moved, copied or checked out on another
   * machine since.
   */
  #find(path: string, then: RunPaths, isThere: (path: string) => boolean): string | undefined {
    const moved = (from: string, to: string) => resolve(to, relative(from, path));
    const inside = (from: string, to: string) => (relative(from, path).startsWith("..") ? [] : [moved(from, to)]);
    const isBareFolder = path === then.workingFolder && !then.wasCatalog;
    const withConfig = then.config && this.config ? inside(dirname(then.config), dirname(this.config)) : [];
    const withDatabase = moved(dirname(then.database), dirname(this.database));
    return [...withConfig, withDatabase, path, ...(isBareFolder ? [] : inside(then.workingFolder, "."))].find(isThere);
  }
}

/**
 * Throws if the project or a task is written wrongly, as `collect` would. A file that is merely gone is reported as a
 * change instead.
 */
function refuseBadTasks({ config, suite, catalog = [] }: PlanOptions, workingFolder: string): void {
  const name = suiteName(suite);
  const beside = config !== undefined && existsSync(config) ? [loadProject(config).folder].filter(isCatalog) : [];
  loadEntries(catalogFolders([...beside, ...catalog], workingFolder), name, SUITES[name].schema);
}
