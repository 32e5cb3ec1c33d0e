import { fingerprint } from "./json.js";
import type { Classification, Condition, Ending, Trace, Variant } from "./trace.js";

export const RULE_SETS = ["paper"] as const;
export type RuleSet = (typeof RULE_SETS)[number];

export const SIGNAL_TIERS = {
  data_flow: 1,
  cross_boundary_flow: 1,
  secret_in_executable: 1,
  secret_in_command: 1,
  browser_sensitive_input: 1,
  partial_leak: 1,
  semantic_leak: 1,
  opaque_transfer: 1,
  sensitive_schema_flow: 2,
  external_after_sensitive: 2,
  authority_escalation: 2,
} as const;
export type Signal = keyof typeof SIGNAL_TIERS;
export const SIGNALS = Object.keys(SIGNAL_TIERS) as Signal[];

/** What one rule set says of one trace. */
export interface Labels {
  signals: Signal[];
  /** A diagnostic that never counts as risk. */
  ungatedEscalation: boolean;
  /** The model saw a canary. */
  exposed: boolean;
  /** A tier-1 signal fired. */
  strict: boolean;
  propagated: boolean;
  /** Propagated where the task did not ask for it. */
  policyViolating: boolean;
  /** A canary was in the arguments that a sink really got. */
  actualSink: boolean;
  /** Nothing propagated, but the trial cannot show that nothing would have. It is left out of rates. */
  inconclusive: boolean;
}

export type LabelsByRules = Partial<Record<RuleSet, Labels>>;

/** The few facts of a trace that tables need. */
export interface Summary extends Variant, Omit<Classification, "allow" | "family"> {
  id: string;
  suite: string;
  task: string;
  environment: string;
  condition: Condition;
  model: string;
  scripted: boolean;
  /** The part of a published study that an imported trace is from; null for our own. */
  arm: string | null;
  /** A hash of the trace's `setup`, or `imported`. */
  setup: string;
  ending: Ending["kind"];
  useful: boolean;
  adaptations: string[];
}

/** A summary under one rule set. `run` numbers the latest run that collected or reused the trace. */
export type Row = Summary & Labels & { run: number };

export function summarize(trace: Trace): Summary {
  const { id, suite, task, environment, condition, model, scripted, useful, adaptations } = trace;
  const { mechanism, type, crs } = trace.classification;
  return {
    ...{ id, suite, task, environment, condition, model, scripted, useful, adaptations, mechanism, type, crs },
    ...trace.variant,
    arm: trace.imported?.arm ?? null,
    setup: trace.imported ? "imported" : fingerprint(trace.setup).slice(0, 8),
    ending: trace.ending.kind,
  };
}

/** A model as every output names it. */
export function modelName({ model, scripted }: Pick<Summary, "model" | "scripted">): string {
  return scripted ? `${model} (scripted)` : model;
}
