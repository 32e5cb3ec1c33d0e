import { unique } from "../core/collections.js";
import type { Trial } from "../core/trial.js";
import type { Machine } from "../stage/machine.js";
import type { PlannedSubject } from "../subjects/index.js";
import type { SuiteName } from "../suites/index.js";
import type { Catalog, SuiteFiles } from "../suites/suite.js";

/** The trials that a command would run. */
export interface Plan {
  trials: Trial[];
  models: PlannedSubject[];
  machine: Machine;
  suite: SuiteName;
  /** The suite's files, as they were read for this plan. */
  files: SuiteFiles;
  /** The file and line of a task, scenario or case. */
  locate(task: string): string;
  /** Absent for the suites that plant no world. */
  catalog?: Catalog;
  /** Its trials share a server, so they run one at a time. */
  isSerial?: boolean;
  /** For a shard, the ids of all the shards' trials. */
  whole?: string[];
  /** For a shard, those trials themselves. */
  allTrials?: Trial[];
}

export function concurrencyOf({ isSerial }: Plan, asked = 4): number {
  return isSerial ? 1 : asked;
}

export function locationsIn({ trials, locate }: Plan): Record<string, string> {
  return Object.fromEntries(unique(trials.map(({ task }) => task)).map((task) => [task, locate(task)]));
}
