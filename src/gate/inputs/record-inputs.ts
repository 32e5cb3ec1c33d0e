import { resolve } from "node:path";
import { isCatalog } from "../../catalog/folders.js";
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
import { Material } from "./material.js";

export interface RecordedInputs {
  inputs: RunInputs;
  /** Whether an earlier run had other contents in a file that no trial's id holds: a server's settings, or what a defender imports. */
  hadOtherFiles(earlier: RunInputs): boolean;
  /** The inputs once the run has ended, and it is known which of those files the servers write. */
  settled(): RunInputs;
}

/** The files that a server has been seen to write in any run. They are its state, and no input. */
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
  const material = new Material(options, ".", files);
  const servers = serversOf(material);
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
  const inputs = { ...scope, paths, digests: digestsOf(material, servers, scope) };
  const written = servers.length > 0 ? writtenServerFiles(store.ledger) : {};
  const before = { ...serverFilesOf(servers), ...written };
  return {
    inputs,
    hadOtherFiles: ({ serverFiles = {}, digests }) =>
      differingKeys(serverFiles, before).length > 0 ||
      differingKeys(digests, inputs.digests).some((key) => key.startsWith("defender:")),
    settled() {
      const after = Object.entries(serverFilesNow(material)).filter(([key, digest]) => digest !== before[key]);
      return { ...inputs, serverFiles: { ...before, ...Object.fromEntries(after.map(([key]) => [key, WRITTEN])) } };
    },
  };
}

/** A config that was broken while the run went on is for the gate to report. */
function serverFilesNow(material: Material): Digests {
  try {
    return serverFilesOf(serversOf(material));
  } catch (error) {
    if (error instanceof UserError) return {};
    throw error;
  }
}

function requestOf(options: PlanOptions): RunInputs["request"] {
  const { suite, models, modelLabel, apiBase, wireApi, settings } = options;
  const { tasks, mechanisms, envs, allCombos, ablation, defenders, tools } = options;
  return {
    ...{ suite, models, modelLabel, apiBase: apiBase && publicAddress(apiBase), wireApi, settings },
    ...{ tasks, mechanisms, envs, allCombos, ablation, defenders, tools },
  };
}

function cellsOf(trials: Trial[]): RunInputs["cells"] {
  const cells = trials.map(({ task, environment }) => ({ task, environment: environment.name }));
  return [...groupBy(cells, cellName).values()].flatMap((same) => same.slice(0, 1));
}
