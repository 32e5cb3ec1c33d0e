import { summarize } from "../core/labels.js";
import { type Evidence, evidenceOf, modelLabelOf, type Trace, underItsModel } from "../core/trace.js";
import type { Sqlite } from "../system/sqlite.js";

/** A trace from the two rows that hold it. */
export function joinTrace({ isImported: _isImported, ...evidence }: Evidence, transcript?: Partial<Trace>): Trace {
  return { ...evidence, messages: [], ...transcript };
}

/**
 * Makes every trace's summary again, one trace at a time, and files the imported ones under their model where an
 * earlier release filed them under the name of their run. Ids and labels stay as they are.
 */
export function resummarize(db: Sqlite): void {
  const read = db.prepare<[number], { evidence: string; transcript: string }>(
    `SELECT evidence.json AS evidence, transcripts.json AS transcript
     FROM evidence JOIN transcripts USING (seq) WHERE seq = ?`,
  );
  const setSummary = db.prepare("UPDATE traces SET model = ?, summary = ? WHERE seq = ?");
  const setEvidence = db.prepare("UPDATE evidence SET json = ? WHERE seq = ?");
  for (const seq of db.prepare<[], number>("SELECT seq FROM traces").pluck().all()) {
    const { evidence, transcript } = read.get(seq) as { evidence: string; transcript: string };
    const stored = joinTrace(JSON.parse(evidence), JSON.parse(transcript));
    const trace = underItsModel(stored);
    setSummary.run(modelLabelOf(trace), JSON.stringify(summarize(trace)), seq);
    if (trace.model !== stored.model) setEvidence.run(JSON.stringify(evidenceOf(trace)), seq);
  }
}
