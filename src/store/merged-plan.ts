import { unique } from "../core/collections.js";
import type { RunPlan } from "./ledger.js";
import { Store } from "./store.js";
import { unstoredSince } from "./unstored.js";

/**
 * One plan for the latest runs of these databases, which are shards of a larger run.
 * It lists every trial of that larger run, so that `gate` notices when a shard was not imported.
 */
export async function mergedPlan(databases: string[]): Promise<RunPlan> {
  const partIn = ({ ledger, file }: Store) => {
    const { plan, startedAt = 0 } = ledger.latestRun() ?? {};
    const { trials = [], whole = trials, locations, isOvertaken, inputs = [], sessions = [] } = plan ?? {};
    return {
      whole,
      locations,
      inputs,
      sessions,
      isOvertaken: isOvertaken || whole.length === 0 || unstoredSince(file, startedAt) !== undefined,
      trials: trials.filter((id) => ledger.isFinished(id)),
    };
  };
  const parts = await Promise.all(databases.map((file) => Store.use(file, "existing", partIn)));
  return {
    trials: unique(parts.flatMap(({ trials }) => trials)),
    whole: unique(parts.flatMap(({ whole }) => whole)),
    endpoints: {},
    inputs: parts.flatMap(({ inputs }) => inputs),
    sessions: parts.flatMap(({ sessions }) => sessions).sort((a, b) => a.openedAt - b.openedAt),
    locations: Object.assign({}, ...parts.map(({ locations }) => locations)),
    isOvertaken: parts.some(({ isOvertaken }) => isOvertaken),
  };
}
