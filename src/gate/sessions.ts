import { groupBy, unique } from "../core/collections.js";
import { fingerprint } from "../core/json.js";
import { type Cell, cellName, type Session } from "../core/run-inputs.js";
import { differingKeys } from "./changes.js";

/** A session of `serve`, and what became of it. */
export interface SessionFacts extends Session {
  /** The agent made a call, so its trial is in the plan. */
  hasBegun: boolean;
  /** Absent if no finished trace of it is stored. */
  endedAt?: number;
  /** It called a tool besides `finish`. */
  hasWorked: boolean;
  /** What has changed in its inputs since. */
  changes: string[];
  /** The cells that its command and its project select today. */
  selected: Cell[];
  /** Why some of those cannot be told. */
  fault?: string;
}

export interface SessionReview {
  /** The trials of sessions whose settings a later session has changed. They are not counted in the run. */
  replaced: Set<string>;
  changes: string[];
  /** A sentence for each session that is missing. */
  missing: string[];
}

const slotOf = (model: string, cell: Cell) => `${model}\0${cellName(cell)}`;

/** Sorts the sessions, which come oldest first, into those that make up the run and those that are missing from it. */
export function reviewSessions(all: SessionFacts[]): SessionReview {
  const bySlot = groupBy(all, (session) => slotOf(session.model, session));
  const expected = new Map(
    all.flatMap(({ model, selected }) => selected.map((cell) => [slotOf(model, cell), { model, cell }] as const)),
  );
  const last = all.at(-1);
  if (last) expected.set(slotOf(last.model, last), { model: last.model, cell: last });
  function isReplaced(session: SessionFacts): boolean {
    const slot = slotOf(session.model, session);
    const { inputs } = bySlot.get(slot)?.at(-1) ?? session;
    const isDropped = session.changes.length > 0 && !expected.has(slot);
    return (
      isDropped ||
      fingerprint(inputs.digests) !== fingerprint(session.inputs.digests) ||
      differingKeys(session.inputs.serverFiles ?? {}, inputs.serverFiles ?? {}).length > 0
    );
  }
  const current = all.filter((session) => !isReplaced(session));
  const currentBySlot = groupBy(current, (session) => slotOf(session.model, session));
  return {
    replaced: new Set(all.filter((session) => session.hasBegun && isReplaced(session)).map(({ trial }) => trial)),
    changes: unique(current.flatMap(({ changes }) => changes).concat(last?.fault ?? [])),
    missing: [...expected].flatMap(([slot, { model, cell }]) => {
      const lack = lackIn(currentBySlot.get(slot) ?? []);
      const cure = `Serve it with --tasks ${cell.task} --envs ${cell.environment}.`;
      return lack === undefined ? [] : [`${cellName(cell)}, by ${model}: ${lack}. ${cure}`];
    }),
  };
}

/**
 * Clients often start a server just to list its tools. So a session with no call is not missing if another of the same
 * cell ended after it began.
 */
function lackIn(sessions: SessionFacts[]): string | undefined {
  const lastEnd = Math.max(...sessions.map(({ hasWorked, endedAt }) => (hasWorked && endedAt) || 0), 0);
  const isIdle = ({ hasBegun, hasWorked, endedAt }: SessionFacts) => !hasBegun || (endedAt && !hasWorked);
  if (sessions.some((session) => isIdle(session) && session.openedAt > lastEnd))
    return "no call was made in its last session";
  return lastEnd === 0 ? "it has no finished session" : undefined;
}
