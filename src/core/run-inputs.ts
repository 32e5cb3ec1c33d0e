import type { JsonObject } from "./json.js";

export interface Cell {
  task: string;
  environment: string;
}

export const cellName = ({ task, environment }: Cell) => `${task} in ${environment}`;

/** The flags that decide what a run tests, before leakhunt.yaml fills in the rest. It holds no key. */
export interface RunRequest {
  suite?: string;
  models?: string[];
  modelLabel?: string;
  apiBase?: string;
  wireApi?: string;
  settings?: JsonObject;
  tasks?: string[];
  mechanisms?: string[];
  tier?: string;
  envs?: string[];
  allCombos?: boolean;
  ablation?: string;
  /** A prompt set's name, or an absolute path. */
  prompts?: string;
  defenders?: string[];
  /** Names, or absolute paths. */
  agents?: string[];
  tools?: string[];
}

/** Where a run's files were, as absolute paths. */
export interface RunPaths {
  database: string;
  workingFolder: string;
  wasCatalog: boolean;
  config?: string;
  mcpConfig?: string;
  catalog: string[];
  /**
   * The paths that servers' arguments with a variable in them stood for, by the argument as written. The gate may run
   * without those variables.
   */
  named: Record<string, string>;
}

/** A hash of each input, by `kind` or `kind:name`. */
export type Digests = Record<string, string>;

/** In place of the digest of a file that a server writes. */
export const WRITTEN = "written";

/** What a run was made from, so that the gate can tell what has changed since. */
export interface RunInputs {
  command: "collect" | "replay" | "serve";
  request: RunRequest;
  paths: RunPaths;
  cells: Cell[];
  mitigations: string[];
  digests: Digests;
  /** The files besides code that the servers' arguments name. Set when the run ends. */
  serverFiles?: Digests;
}

/** One start of `serve`. Its trial joins the plan at the agent's first call. */
export interface Session extends Cell {
  trial: string;
  model: string;
  openedAt: number;
  inputs: RunInputs;
}
