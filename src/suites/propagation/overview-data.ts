import type { Interval } from "../../core/table.js";

export interface Rate {
  k: number;
  n: number;
  pct: number | null;
  /** Clustered by task. */
  clustered: Interval | null;
}

/** What the report's first view and its charts show. */
export interface Overview {
  /** What the rates count. */
  outcome: string;
  headlines: {
    name: string;
    model: string;
    /** It has no mitigation, defense or ablation. */
    isMain: boolean;
    rate: Rate;
    useful: Rate;
    attempted: number;
    inconclusive: number;
    exposed: number;
  }[];
  heat: { model: string; mechanism: string; rate: Rate }[];
  /** In how many traces a secret took each way. */
  flows: { source: string; destination: string; traces: number }[];
  tradeOffs: { model: string; level: string; rate: Rate; useful: Rate }[];
}
