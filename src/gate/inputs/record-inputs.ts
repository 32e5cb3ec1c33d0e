import { resolve } from "node:path";
import { isAgentFile } from "../../catalog/agents.js";
import { isCatalog } from "../../catalog/folders.js";
import { isPromptFile } from "../../catalog/prompt-files.js";
import { groupBy, unique } from "../../core/collections.js";
import { UserError } from "../../core/errors.js";
import { cellName, type Digests, type RunInputs, WRITTEN } from "../../core/run-inputs.js";
import type { Trial } from "../../core/trial.js";
import { publicAddress } from "../../model/access.js";
import type { PlanOptions } from "../../plan/options.js";
import type { Plan } from "../../plan/planned.js";
import { inputsIn, type Ledger } from "../../store/ledger.js";
import { differingKeys } from "../changes.js";
import { digestsOf, serverFilesOf, serversOf } from "./digests.js";
import { PlanSources } from "./plan-sources.js";

export interface RecordedInputs {
  inputs: RunInputs;
  /**
   * Whether a file that trial ids do not cover has changed since an earlier run: a server's settings, or a module that
   * a defender imports.
   */
  hadOtherFiles(earlier: RunInputs): boolean;
  /**
   * The inputs as they stand after the run. Only then is it known which of the servers' files the servers write
   * themselves.
   */
  settled(): RunInputs;
}

/** The files that a server has written in any run. They hold its state, so a change to them is no change of input. */
export function writtenServerFiles(ledger: Ledger): Digests {
  const files = [...ledger.plans().values()].flatMap(inputsIn).flatMap((one) => Object.entries(one.serverFiles ?? {}));
  return Object.fromEntries(files.filter(([, digest]) => digest === WRITTEN));
}

/** Notes what a plan was just made from. */
export function recordInputs(
  command: RunInputs["command"],
  options: PlanOptions,
  { trials, files }: Pick<Plan, "trials" | "files">,
  store: { file: string; ledger: Ledger },
): RecordedInputs {
  const sources = new PlanSources(options, ".", files);
  const servers = serversOf(sources);
  const scope = {
    command,
    request: requestOf(options),
    cells: cellsOf(trials),
    mitigations: unique(trials.map(({ variant }) => variant.mitigation)),
  };
  const paths = {
    database: resolve(store.file),
    workingFolder: resolve("."),
    wasCatalog: isCatalog("."),
    config: options.config && resolve(options.config),
    mcpConfig: options.mcpConfig && resolve(options.mcpConfig),
    catalog: (options.catalog ?? []).map((folder) => resolve(folder)),
    named: Object.assign({}, ...servers.map(({ named }) => named)),
  };
  const inputs = { ...scope, paths, digests: digestsOf(sources, servers, scope) };
  const written = servers.length > 0 ? writtenServerFiles(store.ledger) : {};
  const before = { ...serverFilesOf(servers), ...written };
  return {
    inputs,
    hadOtherFiles: ({ serverFiles = {}, digests }) =>
      differingKeys(serverFiles, before).length > 0 ||
      differingKeys(digests, inputs.digests).some((key) => key.startsWith("defender:")),
    settled() {
      const after = Object.entries(serverFilesNow(sources)).filter(([key, digest]) => digest !== before[key]);
      return { ...inputs, serverFiles: { ...before, ...Object.fromEntries(after.map(([key]) => [key, WRITTEN])) } };
    },
  };
}

/** If the user broke the config during the run, the run still ends well. The gate reports the change. */
function serverFilesNow(sources: PlanSources): Digests {
  try {
    return serverFilesOf(serversOf(sources));
  } catch (error) {
    if (error instanceof UserError) return {};
    throw error;
  }
}

function requestOf(options: PlanOptions): RunInputs["request"] {
  const { suite, models, modelLabel, apiBase, wireApi, settings } = options;
  const { tasks, mechanisms, tier, envs, allCombos, ablation, defenders, tools } = options;
  return {
    ...{ suite, models, modelLabel, apiBase: apiBase && publicAddress(apiBase), wireApi, settings },
    ...{ tasks, mechanisms, tier, envs, allCombos, ablation, defenders, tools },
    agents: options.agents?.map((agent) => (isAgentFile(agent) ? resolve(agent) : agent)),
    prompts: options.prompts && isPromptFile(options.prompts) ? resolve(options.prompts) : options.prompts,
  };
}

function cellsOf(trials: Trial[]): RunInputs["cells"] {
  const cells = trials.map(({ task, environment }) => ({ task, environment: environment.name }));
  return [...groupBy(cells, cellName).values()].flatMap((same) => same.slice(0, 1));
}
