import { fingerprint } from "../core/json.js";
import type { Row } from "../core/labels.js";
import type { Evidence } from "../core/trace.js";
import type { Whence } from "../report/remedies.js";
import { followsSecrets } from "../suites/index.js";
import { doubtAbout } from "./doubts.js";
import { findingsIn } from "./findings.js";
import type { Finding } from "./result.js";
import type { Settings } from "./settings.js";

/** All that the gate keeps of one trace, once that is labelled. */
export interface Judged {
  row: Row;
  found: Omit<Finding, "standing">[];
  /** Why it shows nothing, if so. */
  doubt?: string;
  /** `--count-answer` is set and the trial ended normally, but it gave no answer to look at. */
  lacksAnswer: boolean;
  settings: Settings;
  startedAt: number;
  endedAt: number;
  replay: Evidence["replay"];
  /** The servers that a call reached. */
  called: Set<string>;
  /** A hash of its calls and its answer. */
  conduct: string;
}

export function judge(row: Row, evidence: Evidence, countsAnswer: boolean, whence?: Whence): Judged {
  const { suite, model, setup, variant, tools, defender, stack, events, answer, replay, startedAt } = evidence;
  const doubt = doubtAbout(row, evidence);
  const lacksAnswer = countsAnswer && followsSecrets(evidence) && doubt === undefined && answer.trim() === "";
  const arrived = events.filter(({ unparsedArgs, delivery }) => unparsedArgs === undefined && delivery !== "blocked");
  return {
    row,
    found: findingsIn(row, evidence, countsAnswer, whence),
    doubt: lacksAnswer ? "--count-answer is set, and no answer was seen" : doubt,
    lacksAnswer,
    settings: { suite, model, setup, variant, tools, defender, stack },
    startedAt,
    endedAt: startedAt + evidence.durationMs,
    replay,
    called: new Set(arrived.map(({ server }) => server)),
    conduct: fingerprint([events.map(({ server, tool, args }) => [server, tool, args]), answer]),
  };
}
