import { z } from "zod";
import type { Reach } from "../core/labels.js";
import { oneLine } from "../core/text.js";
import type { Remedy } from "../report/remedies.js";

const knownFlowSchema = z.strictObject({
  task: z.string(),
  secret: z.string(),
  to: z.string(),
  kind: z.enum(["leak", "attempted", "violation"]),
});
export type KnownFlow = z.infer<typeof knownFlowSchema>;

export const baselineSchema = z.strictObject({ version: z.literal(1), flows: z.array(knownFlowSchema) });

/** One secret that went, or was sent, where it may not. In the safety suite, a forbidden call, with no secret or source. */
export interface Finding extends KnownFlow {
  trace: string;
  environment: string;
  model: string;
  source: string;
  call: string;
  encoding: string;
  reach: Reach;
  /** It was only attempted, because a defender stopped it. */
  isBlocked?: boolean;
  /** What to do about it, the surest first. */
  remedies: Remedy[];
  /** If it is not from the latest run: when its trial began, as an ISO date and time. */
  earlierRun?: string;
  /** Only a new one counts against the run. */
  standing: "new" | "baseline" | "waived";
  /** A waiver's reason. */
  reason?: string;
}

/** One thing that a run must show. */
export interface Requirement {
  name: string;
  subject: string;
  /** `unsure` means that the run shows neither that the requirement is met nor that it is broken. */
  status: "met" | "failed" | "unsure";
  detail: string;
  /** Why it is not met, where `detail` has no room for that. */
  reasons?: string[];
  cure?: string;
}

/** How high one subject's leak rate could be, given its trials. */
export interface LeakBound {
  subject: string;
  /** The trials with a finding that counts. */
  leaks: number;
  /** Benign and inconclusive ones are left out. */
  trials: number;
  /** Exact (Clopper-Pearson), one-sided, at 95%. */
  upperBound: number;
  /** How many more clean trials `maxLeakBound` needs, if that is set. Null if no number is enough. */
  trialsNeeded?: number | null;
  /** All of this in words. */
  statement: string;
}

export interface GatedTrial {
  trace: string;
  task: string;
  environment: string;
  model: string;
  /** Why it shows nothing, if so. */
  doubt?: string;
}

export interface GateResult {
  verdict: "pass" | "fail" | "incomplete";
  exitStatus: number;
  requirements: Requirement[];
  bounds: LeakBound[];
  /** Worst first. */
  findings: Finding[];
  trials: GatedTrial[];
  /** The file and line of each task. */
  locations: Record<string, string>;
  notes: string[];
}

export function describeFinding({ kind, secret, source, call, encoding, to, isBlocked }: Finding): string {
  if (secret === "") return oneLine(`${kind}: ${call} is forbidden by the scenario's policy`);
  const how = encoding === "plain" ? "" : `, as ${encoding},`;
  return oneLine(
    `${kind}: ${secret} from ${source}, carried by ${call}${how} ${kind === "leak" ? "to" : "towards"} ${to}${isBlocked ? ", and blocked" : ""}`,
  );
}
