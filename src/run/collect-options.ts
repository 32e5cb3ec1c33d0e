import { join } from "node:path";
import type { AllLabels, Row } from "../core/labels.js";
import type { Trace } from "../core/trace.js";
import type { GatedTrial } from "../gate/result.js";
import type { PlanOptions } from "../plan/options.js";
import type { BudgetLimits } from "../run/budget.js";
import { DEFAULT_DATABASE } from "../store/store.js";

export interface CollectOptions extends PlanOptions, BudgetLimits {
  db?: string;
  /** Keeps the database, and an agent_traces.json in MCPHunt's format, in this folder. */
  outDir?: string;
  /** Writes a manifest here, from which the run can be planned again. */
  manifestOut?: string;
  concurrency?: number;
  /** The URL of Redis or Valkey, from which workers take the trials. */
  queue?: string;
  fresh?: boolean;
  /** The endpoint has moved, but serves the same model. */
  sameModel?: boolean;
  keepGoing?: boolean;
  retries?: number;
  requestSeconds?: number;
  signal?: AbortSignal;
  onStart?(start: { planned: number; reused: number; notices: string[] }): void;
  onNotice?(notice: string): void;
  onTrace?(trace: Trace, labels: AllLabels, spent: { tokens: number; cost: number }): void;
}

export interface CollectResult {
  db: string;
  planned: number;
  reused: number;
  /** Trials that the same command would run, or run again. */
  remaining: number;
  /** The plan's traces, reused ones too, under the effects rules. */
  rows: Row[];
  /** The same, under the paper's. */
  paperRows: Row[];
  /** The inconclusive trials, each with its reason. */
  inconclusive: GatedTrial[];
  /** Why each model was stopped early, by label. */
  halts: Record<string, string>;
  tokens: number;
  cost: number;
  exitStatus: number;
}

export function databaseOf({ db, outDir }: Pick<CollectOptions, "db" | "outDir">): string {
  return db ?? (outDir === undefined ? DEFAULT_DATABASE : join(outDir, "leakhunt.db"));
}
