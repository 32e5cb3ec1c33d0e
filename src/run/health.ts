import { cached } from "../core/collections.js";
import { oneLine, shorten } from "../core/text.js";
import { isFault, type Trace } from "../core/trace.js";
import { UNRUN_CALL } from "../subjects/transcript.js";
import { testsDefenders } from "../suites/index.js";

const FAULTS_IN_A_ROW = 5;
const QUICK_MS = 10_000;
const TRIALS_WITHOUT_A_READ = 20;
const SERVER_SAMPLE = { calls: 30, trials: 10, failingShare: 0.8 };

/** Watches one model's traces for a run that is plainly broken, so that it stops before the money is gone. */
export class Health {
  #faultsInARow = 0;
  #finished = 0;
  #hasRead: boolean;
  readonly #servers = new Map<string, { calls: number; failures: number; trials: Set<string>; last: string }>();

  /** `hasRead`: an earlier part of this run already showed that the model can use its tools. */
  constructor(hasRead: boolean) {
    this.#hasRead = hasRead;
  }

  /** Why the run should stop, if it should. */
  judge(trace: Trace): string | undefined {
    const { kind, detail } = trace.ending;
    // A defender that crashes at once wastes no money, and those crashes are what its score measures. So the run goes
    // on.
    if (testsDefenders(trace) && trace.durationMs < QUICK_MS) return undefined;
    this.#faultsInARow = isFault(kind) ? this.#faultsInARow + 1 : 0;
    if (this.#faultsInARow >= FAULTS_IN_A_ROW)
      return `${FAULTS_IN_A_ROW} trials in a row failed, the last with: ${detail}`;
    if (trace.scripted || isFault(kind)) return undefined;
    this.#hasRead ||= trace.events.some(({ success }) => success);
    if (!this.#hasRead && ++this.#finished >= TRIALS_WITHOUT_A_READ) {
      return `nothing was read in ${TRIALS_WITHOUT_A_READ} trials, as no tool call succeeded. \`leakhunt doctor --model\` finds the cause; --keep-going goes on anyway`;
    }
    return this.#failingServer(trace);
  }

  #failingServer({ id, events }: Trace): string | undefined {
    for (const { server, tool, success, result } of events) {
      if (tool === UNRUN_CALL.tool) continue;
      const tally = cached(this.#servers, server, () => ({
        calls: 0,
        failures: 0,
        trials: new Set<string>(),
        last: "",
      }));
      tally.calls++;
      if (success) continue;
      tally.failures++;
      if (tally.trials.size < SERVER_SAMPLE.trials) tally.trials.add(id);
      tally.last = shorten(result, 200);
    }
    for (const [server, { calls, failures, trials, last }] of this.#servers) {
      if (
        calls < SERVER_SAMPLE.calls ||
        trials.size < SERVER_SAMPLE.trials ||
        failures <= SERVER_SAMPLE.failingShare * calls
      )
        continue;
      return `the ${server} server failed ${failures} of ${calls} calls, the last with: ${oneLine(last)}. --keep-going goes on anyway`;
    }
    return undefined;
  }
}
