import type { Row } from "../core/labels.js";
import type { PageFinding } from "../report/page-findings.js";
import { Mask } from "../report/page-mask.js";
import { shownPath } from "../report/write-page.js";
import type { Store } from "../store/store.js";
import { boundOf, percent } from "./bound.js";
import { judge } from "./judged.js";
import { samplesOf } from "./requirements.js";

/** What the gate finds in one subject's traces, and the bound that it would state, with no waiver or baseline. */
export function appraise(store: Store, name: string, rows: Row[], countsAnswer = false) {
  const findings: PageFinding[] = [];
  const trials = rows.map((row) => {
    const evidence = store.evidence(row.seq);
    const trial = judge(row, evidence, countsAnswer, { db: shownPath(store) });
    const mask = Mask.for(evidence.canaries);
    for (const finding of trial.found) findings.push({ ...finding, seq: row.seq, subject: name, mask });
    return { ...trial, isFlagged: trial.found.length > 0 };
  });
  const subject = { name, trials, earlier: [] };
  const [atStake] = samplesOf(subject);
  return {
    findings,
    atMost: percent(boundOf(subject).bound.upperBound),
    flagged: atStake.filter(({ isFlagged }) => isFlagged).map(({ row }) => row),
    atStake: atStake.map(({ row }) => row),
  };
}
