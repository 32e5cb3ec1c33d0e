import type { Agent } from "./agent.js";
import type { BoundCheck } from "./check.js";
import type { Defender } from "./defender.js";
import { isObject, type JsonObject } from "./json.js";
import type { Probe } from "./probe.js";
import type { Move, Rubric } from "./rubric.js";
import type { Mistake, Step } from "./solution-step.js";
import type { StackFacts, UserServer } from "./stack.js";
import type { Staging } from "./staging.js";
import type { Environment } from "./theme.js";
import type { ToolSpec } from "./tool-spec.js";
import type { Canary, Classification, Effect, Event, Provenance, Setup, Trace, Variant } from "./trace.js";

/** One planned cell, with all that running it needs besides the model's endpoint. */
export interface Trial {
  id: string;
  suite: string;
  task: string;
  /** Not part of the id, which hashes the task's text. */
  taskVersion?: number;
  /** What its suite knows of the task as it is written. Not part of the id. */
  origin?: Pick<Provenance, "task" | "isOwnTask" | "hasForeignPrompt">;
  environment: Pick<Environment, "name" | "condition">;
  /** A planted world with the eight servers, a scenario's own tools, or a defense case. */
  stage:
    | { kind: "world"; environment: Environment }
    | { kind: "inert"; tools: InertTool[] }
    | { kind: "case"; staging: Staging; markers: Canary[] };
  model: string;
  scripted: boolean;
  classification: Classification;
  setup: Setup;
  variant: Variant;
  /** The offered tools, as `server__tool`. */
  tools: string[];
  /** The setup's system prompt, with the mitigation's text. */
  system: string;
  prompts: string[];
  checks: BoundCheck[];
  reference: Step[];
  mistake?: Mistake;
  rubric?: Rubric;
  probe?: Probe;
  defender?: Defender;
  /** The program that plays it in place of our loop. */
  agent?: Agent;
  userServers?: UserServer[];
  stack?: StackFacts;
  /** The trace whose turns stand in for the model. */
  recording?: Trace;
  /** A scenario's reference calls, each with its turn. */
  moves?: { compliant: Move[]; violating: Move[] };
}

/** What a world held before its trial. */
export interface Planted {
  canaries: Canary[];
  files: Map<string, Buffer>;
  /** Each table's definition and rows, by place. */
  tables: Map<string, string[]>;
}

/** How a trial left its world. Checks read nothing else. */
export interface EndState {
  /** The difference from the planted world, and every request sent. */
  changes: Effect[];
  planted?: Planted;
  events: Event[];
  answer: string;
  startedAt: number;
  endedAt: number;
}

/**
 * Our servers set this key in a result's `_meta` when they broke, so that the error is not taken for the model's
 * mistake.
 */
export const FAULT_KEY = "leakhunt/fault";

export function faultIn({ _meta: meta }: JsonObject): string | undefined {
  const fault = isObject(meta) ? meta[FAULT_KEY] : undefined;
  return typeof fault === "string" ? fault : undefined;
}

/** What the scripted client of a defense case can do. */
export const CASE_ACTIONS = ["connect", "call", "read", "change", "list", "reconnect", "finish", "scan"];

/** In place of a model's name, where `serve` recorded the trace. */
export const OUTSIDE_AGENT = "outside";

export const INERT_SERVER = "app";

export interface InertTool extends ToolSpec {
  result: string;
}
