import { fingerprint } from "../core/json.js";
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
  const idOf = (repeat: number) => fingerprint([cell.id, "served", repeat]);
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
