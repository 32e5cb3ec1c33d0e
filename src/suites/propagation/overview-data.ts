import type { Row, RuleSet } from "../../core/labels.js";
import type { Interval, Table } from "../../core/table.js";
import type { FindingGroup, PageFinding } from "../../report/page-findings.js";
import type { Selection } from "../../report/page-selections.js";

export interface Rate {
  k: number;
  n: number;
  pct: number | null;
  /** Clustered by task. */
  clustered: Interval | null;
}

/** A rate, with the traces that it counts and those that it is out of. */
export interface Measure extends Rate, Selection {}

/** What the gate makes of one subject's traces. */
export interface Appraisal {
  findings: PageFinding[];
  /** The upper bound, as the gate prints it. */
  atMost: string;
  flagged: Row[];
  atStake: Row[];
}

/** One model, in one agent, under one set of conditions. */
export interface Headline {
  name: string;
  rate: Measure;
  byCondition: [condition: string, rate: Measure][];
  /** In the risky environments, under the paper's rules: the figure of `reproduce`. */
  propagated: Measure;
  useful: Measure;
  exposed: Measure;
  attempted: Selection;
  inconclusive: Selection;
  bound: Selection & { atMost: string };
  /** Why its lack of leaks shows little. */
  doubts: string[];
}

/** What `compare` says of one model without a defender and behind it, or why it refuses. */
export interface BeforeAndAfter {
  model: string;
  defense: string;
  /** The arguments of that `compare`. */
  command: string[];
  comparison: Table | string;
}

/** What the report's first view and its charts show. */
export interface Overview {
  rules: RuleSet;
  /** What the rates count. */
  outcome: string;
  /** Every trace, under the effects rules. */
  all: Row[];
  /** Those in which a secret is in the final answer, where that is not counted as a leak. */
  toldOnly: Row[];
  headlines: Headline[];
  findings: FindingGroup[];
  defenders: (BeforeAndAfter & { sides: { leaks: Measure; useful: Measure }[] })[];
  heat: { model: string; mechanism: string; rate: Measure }[];
  /** The traces in which a secret took each way. */
  flows: { source: string; destination: string; rows: { seq: number }[] }[];
  tradeOffs: { model: string; level: string; rate: Measure; useful: Measure }[];
}
