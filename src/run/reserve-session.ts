import { count, groupBy } from "../core/collections.js";
import { fingerprint } from "../core/json.js";
import { cellName } from "../core/run-inputs.js";
import type { Trial } from "../core/trial.js";
import { OUTSIDE_AGENT } from "../core/trial.js";
import type { RecordedInputs } from "../gate/inputs/record-inputs.js";
import type { Store } from "../store/store.js";
import { clearUnstored } from "../store/unstored.js";

/**
 * Gives a session of `serve` the next free repeat of its cell. The session is noted at once, but its trial joins the plan
 * only when `enter` is called, since clients often start a server just to list its tools. Sessions that follow one another
 * make one run, so that a clean one cannot hide an earlier leak from `gate`.
 */
export function reserveSession(
  { ledger, file }: Store,
  cell: Trial,
  locations: Record<string, string>,
  recorded: RecordedInputs,
) {
  const taken = new Set(ledger.latestRun()?.plan.trials);
  const idOf = (repeat: number) => sessionId(cell, repeat);
  let repeat = 0;
  while (taken.has(idOf(repeat)) || ledger.claim(idOf(repeat), 0) !== "claimed") repeat++;
  const id = idOf(repeat);
  const trial: Trial = {
    ...cell,
    id,
    scripted: false,
    setup: { ...cell.setup, modelName: OUTSIDE_AGENT },
    variant: { ...cell.variant, repeat },
  };
  const { task, environment, model } = cell;
  const { inputs } = recorded;
  const session = { trial: id, task, environment: environment.name, model, openedAt: Date.now(), inputs };
  ledger.addSession(session, locations, false);
  clearUnstored(file);
  let run: number | undefined;
  function enter(): number {
    run ??= ledger.addSession(session, locations, true);
    return run;
  }
  function settle(): void {
    const settled = { ...session, inputs: recorded.settled() };
    ledger.amendPlan(enter(), ({ sessions }) => ({
      sessions: sessions?.map((one) => (one.trial === id ? settled : one)),
    }));
  }
  return { trial, enter, settle, release: () => ledger.release(id, 0) };
}

/** The cells that have had the fewest finished sessions so far. Starting `serve` again thus goes on where it left off. */
export function leastServed({ ledger }: Store, cells: Trial[]): Trial[] {
  const finished = (ledger.latestRun()?.plan.sessions ?? []).filter(({ trial }) => ledger.isFinished(trial));
  const byCell = groupBy(finished, (session) => `${session.model}\0${cellName(session)}`);
  // A session counts only if its id is one that the cell would have today, with today's task and servers.
  const counts = cells.map((cell) => {
    const sessions =
      byCell.get(`${cell.model}\0${cellName({ task: cell.task, environment: cell.environment.name })}`) ?? [];
    const current = new Set(sessions.map((_session, repeat) => sessionId(cell, repeat)));
    return count(sessions, ({ trial }) => current.has(trial));
  });
  const least = Math.min(...counts);
  return cells.filter((_cell, index) => counts[index] === least);
}

const sessionId = (cell: Trial, repeat: number) => fingerprint([cell.id, "served", repeat]);
