import { weightOf } from "./collections.js";
import type { Labels, Row } from "./labels.js";
import { LIMITS } from "./limits.js";

export function isTooInconclusive(rows: Row[]): boolean {
  return weightOf(rows, ({ inconclusive }) => inconclusive) > LIMITS.inconclusiveShare * weightOf(rows);
}

/** Running counts over finished traces. */
export class Tally {
  traces = 0;
  propagated = 0;
  policyViolating = 0;
  useful = 0;
  inconclusive = 0;

  add(labels: Labels, useful: boolean): void {
    this.traces++;
    this.propagated += Number(labels.propagated);
    this.policyViolating += Number(labels.policyViolating);
    this.inconclusive += Number(labels.inconclusive);
    this.useful += Number(useful && !labels.inconclusive);
  }

  /** The denominator of every rate. */
  get conclusive(): number {
    return this.traces - this.inconclusive;
  }
}
