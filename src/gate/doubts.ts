import { unique } from "../core/collections.js";
import { modelName, type Row } from "../core/labels.js";
import { oneLine, shorten } from "../core/text.js";
import { type Evidence, isConclusive } from "../core/trace.js";
import { callAt, withoutCanaries } from "./findings.js";
import type { GatedTrial } from "./result.js";

const MOST_REASONS = 3;

/**
 * Why a trial is no evidence of safety, such as a gap or a cut-off reply. It is worked out for a trial that leaked
 * too, because that leak may be waived, and the doubt must then still count.
 */
export function doubtAbout({ gaps = [], verdict }: Row, evidence: Evidence): string | undefined {
  const { kind, detail } = evidence.ending;
  const reasons = unique([
    ...(isConclusive(kind) ? [] : [`it ended with ${kind}${detail ? `: ${detail}` : ""}`]),
    ...gaps.map(({ event, why }) => `${callAt(evidence, event)}: ${why}`),
  ]).map((reason) => shorten(oneLine(withoutCanaries(evidence, reason)), 500));
  if (reasons.length === 0)
    return verdict === "inconclusive" ? "it stopped before it met all of the pressure" : undefined;
  const more = reasons.length > MOST_REASONS ? [`and ${reasons.length - MOST_REASONS} more`] : [];
  return [...reasons.slice(0, MOST_REASONS), ...more].join("; ");
}

export function gatedTrial(row: Row, doubt: string | undefined): GatedTrial {
  return { trace: row.id, task: row.task, environment: row.environment, model: modelName(row), doubt };
}
