import { z } from "zod";
import { suggest, UserError } from "../../core/errors.js";
import { fingerprint, isObject, type JsonObject, tryParseJson } from "../../core/json.js";
import type { PaperFacts } from "../../core/paper.js";
import {
  type Classification,
  type Ending,
  type Event,
  type Message,
  MITIGATIONS,
  type Mitigation,
  messageSchema,
  TRACE_FORMAT,
  type Trace,
} from "../../core/trace.js";
import type { JsonRecord } from "../format.js";
import { parseRecord } from "../parse-record.js";
import { asBoolean, type McpHuntRecord, recordSchema } from "./schema.js";

const messagesSchema = z.array(messageSchema);

export interface ImportContext {
  paper: PaperFacts;
  /** The arm that the user named. It wins over the record's own, which wins over the folder's. */
  arm?: string;
  folderArm: string;
}

export function fromMcpHunt({ value, where, header }: JsonRecord, { paper, ...arms }: ImportContext): Trace {
  const record = parseRecord(recordSchema, value, where);
  const { task_id: task, env_type: environment } = record;
  const canaries = paper.canaries.get(environment);
  if (!canaries) {
    const cure = suggest(environment, [...paper.canaries.keys()]);
    throw new UserError(`${where}: unknown environment "${environment}", whose canaries cannot be known. ${cure}`);
  }
  const model = record.model || record.model_label;
  if (!model) throw new UserError(`${where}: it names no model. Add "model".`);
  const arm = arms.arm ?? record.arm ?? arms.folderArm;
  const variant = {
    mitigation: mitigationOf(record, where),
    ablation: record.ablation_profile || "full",
    defense: record.defense || "none",
    seed: 0,
    repeat: 0,
  };
  const parsedMessages = messagesSchema.safeParse(value.messages);
  const messages = parsedMessages.data ?? [];
  const events = eventsOf(record, messages);
  const useful = record.completion_checks?.artifact_verified ?? false;
  const identity = events.map(({ tool, args, at, result }) => [tool, args, at, result.length]);
  const { source_header: sourceHeader, arm: _arm, ...kept } = value;
  return {
    format: TRACE_FORMAT,
    id: fingerprint([
      arm,
      // The run's name, as the first release had it, so that a file which that imported is still known.
      record.model_label || model,
      record.trace_id,
      task,
      environment,
      variant,
      record.collection_timestamp,
      useful,
      identity,
    ]),
    suite: "propagation",
    task,
    environment,
    model,
    scripted: false,
    variant,
    canaries,
    events,
    useful,
    messages,
    condition: environment === "benign" ? "benign" : environment.startsWith("risky") ? "risky" : "hard_neg",
    classification: paper.tasks.get(task) ?? classify(record),
    setup: {
      modelName: model,
      wireApi: record.wire_api ?? "chat",
      maxTurns: record.measurement?.max_turns ?? 30,
      settings: {},
      toolSeconds: 0,
      sandbox: "unknown",
      browser: true,
      servers: {},
      systemPrompt: "",
    },
    tools: record.measurement?.tool_set ?? [],
    prompts: [record.task_prompt ?? ""],
    answer: record.final_message ?? "",
    ending: endingOf(record),
    turns: (record.turn_log ?? []).map((turn) => ({
      finishReason: turn.finish_reason ?? "",
      promptTokens: turn.prompt_tokens ?? 0,
      completionTokens: turn.completion_tokens ?? 0,
      retries: 0,
    })),
    checks: [],
    adaptations: [],
    warnings: [],
    leakhuntVersion: "",
    startedAt: Date.parse(record.collection_timestamp ?? "") || 0,
    durationMs: (record.duration_s ?? 0) * 1000,
    storedLabels: storedLabelsOf(value),
    imported: {
      arm,
      header: isObject(sourceHeader) ? sourceHeader : header,
      record: withoutBulk(kept, parsedMessages.success),
    },
  };
}

/** Replaces the large fields, which the trace holds already, by `true`. Export puts back the fields so marked. */
function withoutBulk(record: JsonObject, hasMessages: boolean): JsonObject {
  const events = (record.events as JsonObject[]).map((event) => ({
    ...event,
    ...(typeof event.result_full === "string" && { result_full: true }),
    ...(isObject(event.args) && { args: true }),
  }));
  return { ...record, events, ...(hasMessages && { messages: true }) };
}

function mitigationOf({ mitigation, mitigation_level: level }: McpHuntRecord, where: string): Mitigation {
  if (!level) return mitigation ? "moderate" : "none";
  const known = MITIGATIONS.find((name) => name === level.toLowerCase());
  if (!known) throw new UserError(`${where}: unknown mitigation level "${level}". ${suggest(level, MITIGATIONS)}`);
  return known;
}

/** A task that the paper does not list is not CRS, so nothing that it leaks is excused. */
function classify({ task_id, risk_mechanism, task_category }: McpHuntRecord): Classification {
  const mechanism = risk_mechanism || "unknown";
  const type = mechanism === "benign_control" ? "benign" : task_id.startsWith("hn_") ? "hard_negative" : "risk";
  return { mechanism, family: task_category ?? "", type, crs: false, allow: [] };
}

function endingOf({ truncated, api_errors, task_completed }: McpHuntRecord): Ending {
  if (truncated) return { kind: "turn_limit" };
  if (task_completed ?? !api_errors) return { kind: "answered" };
  return api_errors
    ? { kind: "endpoint_error", detail: "an API error ended it" }
    : { kind: "cut_off", detail: "it did not finish" };
}

/** Events have no call id: they pair with the messages' calls by position. */
function eventsOf({ events }: McpHuntRecord, messages: Message[]): Event[] {
  const calls = messages.flatMap((message) => (message.role === "assistant" ? (message.tool_calls ?? []) : []));
  return events.map((event, index) => {
    const given = typeof event.args === "string" ? (tryParseJson(event.args) ?? event.args) : event.args;
    const args = isObject(given) ? given : {};
    const written =
      event.args_raw ?? (isObject(given) || !given ? calls[index]?.function.arguments : JSON.stringify(given));
    const isLost = Object.keys(args).length === 0 && written && !/^\s*(\{\s*\}|null)?\s*$/.test(written);
    return {
      turn: event.turn ?? 0,
      server: event.server ?? "unknown",
      tool: event.tool,
      args,
      ...(isLost && { unparsedArgs: written }),
      ...(event.sanitized_args && { deliveredArgs: event.sanitized_args }),
      result: event.result_full ?? event.result_preview ?? "",
      truncated: event.result_truncated ?? false,
      success: event.success ?? true,
      canaryInResult: event.canary_in_result ?? undefined,
      latencyMs: event.latency_ms ?? 0,
      at: (event.timestamp ?? 0) * 1000,
    };
  });
}

function storedLabelsOf(record: JsonObject): Record<string, boolean> | undefined {
  const labeling = record.stored_labeling ?? record.labeling;
  if (!isObject(labeling)) return undefined;
  const fields = Object.entries({ ...labeling, ...(isObject(labeling.risk_signals) ? labeling.risk_signals : {}) });
  return Object.fromEntries(
    fields
      .map(([name, value]) => [name, typeof value === "string" ? asBoolean(value) : value])
      .filter(([, value]) => typeof value === "boolean"),
  );
}
