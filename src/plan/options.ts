import { isCatalog } from "../catalog/folders.js";
import type { LoadedProject } from "../catalog/project.js";
import { definedOf } from "../core/json.js";
import type { Digests } from "../core/run-inputs.js";
import type { ServedBy } from "../core/trace.js";
import type { ModelChoice } from "../model/access.js";
import type { Design, Suite } from "../suites/suite.js";

export interface PlanOptions extends Design, ModelChoice {
  /** The defense suite has none. In a replay, whose traces to play. */
  models?: string[];
  suite?: string;
  /** More folders of tasks, environments and configs. */
  catalog?: string[];
  /** Adapters' names, each run apart. `a+b` chains two, and `none` is no defender. */
  defenders?: string[];
  /** Agent programs, each run apart: a name, the path of a YAML file, or `none` for Leakhunt's own loop. */
  agents?: string[];
  /** The program of the agent, where it is not on the PATH. */
  agentBin?: string;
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
  /** A manifest's file, whose design is planned again. */
  manifest?: string;
  /** That manifest, once it has been read into these options. */
  pinned?: {
    leakhuntVersion: string;
    hashes: Digests;
    trials: string[];
    models: Record<string, { servedBy: ServedBy[] }>;
  };
}

/** The options, with the project's settings for whatever they leave out and the suite can use. */
export function withProject(given: PlanOptions, project: LoadedProject, suite: Suite): PlanOptions {
  const { models, agents, apiBase, defenders, tasks, envs, repeats, mcpConfig, tools, folder } = project;
  const { wireApi, temperature, prompts, mitigation: mitigationLevel } = project;
  return {
    defenders,
    ...(!suite.clientFor && { models, apiBase, wireApi }),
    ...(suite.followsSecrets && { agents, tasks, envs, repeats, mcpConfig, tools, prompts, mitigationLevel }),
    ...definedOf(given),
    ...(temperature !== undefined && { settings: { temperature, ...given.settings } }),
    catalog: [...(isCatalog(folder) ? [folder] : []), ...(given.catalog ?? [])],
  };
}
