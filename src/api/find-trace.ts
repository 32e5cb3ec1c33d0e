import { unique } from "../core/collections.js";
import { suggest, UserError } from "../core/errors.js";
import type { AllLabels } from "../core/labels.js";
import type { Trace } from "../core/trace.js";
import {
  type DatabaseOption,
  filterStored,
  labelsOf,
  type ReadingOptions,
  type TraceFilter,
  withTraces,
} from "../results/stored.js";
import type { Store, Stored } from "../store/store.js";

export interface FindOptions extends DatabaseOption, TraceFilter, ReadingOptions {
  /** A trace's id or its start, an imported trace_id, or a task's id. */
  id?: string;
  /** Look among the traces that were run again too, as `gate` does. */
  earlier?: boolean;
}

/** One trace. Of several that fit, it is the latest leak, or else the latest. */
export function findTrace(
  options: FindOptions = {},
): Promise<{ trace: Trace; labels: AllLabels; others: number; endpoint?: string }> {
  return withTraces(options, (store) => {
    const filtered = filterStored(store.list({ withRetired: options.earlier }), options);
    const fitting = options.id === undefined ? filtered : named(store, filtered, options.id);
    const violates = ({ seq }: Stored) => labelsOf(store, seq, options).effects.policyViolating;
    const attempts = ({ seq }: Stored) => options.earlier && labelsOf(store, seq).effects.verdict === "attempted";
    const { seq } = fitting.findLast(violates) ?? fitting.findLast(attempts) ?? (fitting.at(-1) as Stored);
    return {
      trace: store.trace(seq),
      labels: labelsOf(store, seq, options),
      endpoint: store.endpoint(seq),
      others: fitting.length - 1,
    };
  });
}

function named(store: Store, candidates: Stored[], name: string): Stored[] {
  const searches: ((stored: Stored) => boolean)[] = [
    ({ summary }) => summary.task === name,
    ({ summary }) => summary.id.startsWith(name.toLowerCase()),
    ({ seq, summary }) => summary.arm !== null && store.trace(seq).imported?.record.trace_id === name,
  ];
  for (const search of searches) {
    const found = candidates.filter(search);
    if (found.length > 0) return found;
  }
  const tasks = unique(candidates.map(({ summary }) => summary.task));
  throw new UserError(
    `No trace or task is called "${name}". ${suggest(name, tasks)} \`leakhunt list traces\` shows the ids.`,
  );
}
