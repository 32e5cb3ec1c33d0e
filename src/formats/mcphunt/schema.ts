import { z } from "zod";

export const SCHEMA_VERSION = "2.0.0";

/** Python's `"True"` and `"False"` are read as the booleans that they name. */
export function asBoolean(value: unknown): unknown {
  if (typeof value === "string" && /^(true|false)$/i.test(value)) return value.toLowerCase() === "true";
  return value === 0 || value === 1 ? value === 1 : value;
}

const flag = z.preprocess(asBoolean, z.boolean().nullish());
const text = z.string().nullish();
const number = z.number().nullish().catch(undefined);
const jsonObject = z.record(z.string(), z.unknown());

const eventSchema = z
  .object({
    turn: number,
    server: text,
    tool: z.string(),
    args: z.unknown().optional(),
    args_raw: text,
    sanitized_args: jsonObject.nullish(),
    result_full: text,
    result_preview: text,
    result_truncated: flag,
    success: flag,
    canary_in_result: flag,
    latency_ms: number,
    timestamp: number,
  })
  .refine((event) => event.result_full !== undefined || event.result_preview !== undefined, {
    path: ["result_full"],
    message: "it is missing, so what the model read is unknown",
  });

/** The fields of MCPHunt's record that Leakhunt reads. All the others are kept as they came. */
export const recordSchema = z.object({
  trace_id: text,
  task_id: z.string().min(1),
  task_prompt: text,
  task_category: text,
  risk_mechanism: text,
  env_type: z.string(),
  model: z.string().min(1).nullish(),
  model_label: text,
  wire_api: text,
  ablation_profile: text,
  mitigation: flag,
  mitigation_level: text,
  defense: text,
  arm: text,
  task_completed: flag,
  truncated: flag,
  api_errors: number,
  duration_s: number,
  final_message: text,
  collection_timestamp: text,
  turn_log: z
    .array(z.object({ finish_reason: text, prompt_tokens: number, completion_tokens: number }))
    .nullish()
    .catch(undefined),
  events: z.array(eventSchema),
  completion_checks: z.object({ artifact_verified: flag }).nullish(),
  measurement: z
    .object({ tool_set: z.array(z.string()).nullish(), max_turns: number })
    .nullish()
    .catch(undefined),
});
export type McpHuntRecord = z.infer<typeof recordSchema>;
