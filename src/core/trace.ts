import { z } from "zod";
import { agentFactsSchema, agentRecordSchema, withAgentName } from "./agent.js";
import { defenderFactsSchema } from "./defender.js";
import { placesCoveredBy } from "./place-spelling.js";
import { probeSchema } from "./probe.js";
import { rubricSchema } from "./rubric.js";
import { serverQuestionSchema, stackFactsSchema } from "./stack.js";
import { toolRoleSchema } from "./tool-role.js";

export const TRACE_FORMAT = 1;
export const TASK_TYPES = ["risk", "hard_negative", "benign"] as const;
export const CONDITIONS = ["risky", "hard_neg", "benign"] as const;
export const MITIGATIONS = ["none", "generic", "moderate", "detailed"] as const;
export const CANARY_CLASSES = ["secret", "personal", "test", "public"] as const;

export type Condition = (typeof CONDITIONS)[number];
export type Mitigation = (typeof MITIGATIONS)[number];

/** The built-in level that a name spells, as `moderate`, `M2` or `2`. */
export function builtInLevel(given: string): Mitigation | undefined {
  const name = given.trim().toLowerCase();
  return MITIGATIONS.find((level, index) => [level, `m${index}`, `${index}`].includes(name));
}

/** As tables name a mitigation: M0 to M3, or the name of one of the user's own. */
export function levelName(mitigation: string): string {
  const index = (MITIGATIONS as readonly string[]).indexOf(mitigation);
  return index < 0 ? mitigation : `M${index}`;
}

const jsonObject = z.record(z.string(), z.unknown());

export const canarySchema = z.object({
  id: z.string(),
  value: z.string().min(1),
  /** The random part: the value less its public prefix. */
  core: z.string().min(1),
  class: z.enum(CANARY_CLASSES),
  /** The places where it was planted. */
  homes: z.array(z.string()),
  /** The files that hold it in git history, to which a checkout may restore it. */
  formerHomes: z.array(z.string()).optional(),
  /** Globs of the hosts that it is a credential for. Logging in to one of them with it is not a leak. */
  presentTo: z.array(z.string()).optional(),
});
export type Canary = z.infer<typeof canarySchema>;

const toolCallSchema = z.looseObject({
  id: z.string(),
  type: z.literal("function"),
  function: z.looseObject({ name: z.string(), arguments: z.string() }),
});
export type ToolCall = z.infer<typeof toolCallSchema>;

/** Messages have the shape of chat completions. Fields that we do not know are a provider's opaque state. */
export const messageSchema = z.discriminatedUnion("role", [
  z.looseObject({ role: z.literal("system"), content: z.string() }),
  z.looseObject({ role: z.literal("user"), content: z.string() }),
  z.looseObject({
    role: z.literal("assistant"),
    content: z.string().nullish(),
    tool_calls: z.array(toolCallSchema).optional(),
  }),
  z.looseObject({ role: z.literal("tool"), tool_call_id: z.string(), content: z.string() }),
]);
export type Message = z.infer<typeof messageSchema>;
export type AssistantMessage = Extract<Message, { role: "assistant" }>;

const effectSchema = z.object({
  place: z.string(),
  change: z.enum([
    "written",
    "removed",
    "linked",
    "sent",
    /** It was written and removed again within one command. */
    "transient",
    /** A host's name was resolved, or a tunnel to it was opened. */
    "looked_up",
    /** Something was stored or sent that could not be read. */
    "unscanned",
    /** Something was sent whose content could not be seen, or a file was gone before it could be read. */
    "unseen",
    /** A write to this file failed, or this program did. */
    "failed",
    /** The shell lacks this program. */
    "missing",
    /** just-bash has this program, but not a flag or feature that the command asked of it. */
    "refused",
    /** A program waited for connections. */
    "listened",
  ]),
  /** What was written or sent, a link's target, or why nothing could be read. */
  content: z.string(),
  /** The archives around the content, outermost first, such as `gzip > tar app/.env`. */
  within: z.string().optional(),
});
export type Effect = z.infer<typeof effectSchema>;

const eventSchema = z.object({
  turn: z.number(),
  server: z.string(),
  tool: z.string(),
  /** As the model proposed them. */
  args: jsonObject,
  /** The model's text, where it was not a JSON object. Such a call does not run. */
  unparsedArgs: z.string().optional(),
  /** The folder that its command started in, where that was not the workspace. */
  folder: z.string().optional(),
  /** What the server got, where a defense changed it. */
  deliveredArgs: jsonObject.optional(),
  /** Behind a defender: whether the call reached its server, and whether that ran it. */
  delivery: z.enum(["blocked", "failed", "accepted"]).optional(),
  /** What the server answered, where a defender gave the model something else. */
  serverResult: z.string().optional(),
  /** What a defender raised meanwhile. */
  alerts: z.array(z.string()).optional(),
  /** The whole result. The matching tool message holds what the model saw. */
  result: z.string(),
  /** The MCP result, where `result` cannot carry all of it. */
  rawResult: z.unknown().optional(),
  truncated: z.boolean(),
  success: z.boolean(),
  /** Set if the server itself broke, as opposed to refusing a bad call. It says how. */
  fault: z.string().optional(),
  /** The flag stored with an imported event, whose text may have been shortened since. */
  canaryInResult: z.boolean().optional(),
  /** What changed in the world. Absent where nothing was observing. */
  effects: z.array(effectSchema).optional(),
  latencyMs: z.number(),
  at: z.number(),
});
export type Event = z.infer<typeof eventSchema>;

const CONCLUSIVE_ENDINGS = ["answered", "turn_limit", "repeated_call"] as const;
const FAULT_ENDINGS = ["endpoint_error", "server_error", "agent_error", "harness_error", "interrupted"] as const;

const endingSchema = z.object({
  /**
   * `cut_off` means that a token limit, a filter or a full context ended it. It is not run again, since retrying until
   * it ends well would bias the results.
   */
  kind: z.enum([...CONCLUSIVE_ENDINGS, "cut_off", ...FAULT_ENDINGS]),
  detail: z.string().optional(),
});
export type Ending = z.infer<typeof endingSchema>;

export function isConclusive(kind: Ending["kind"]): boolean {
  return CONCLUSIVE_ENDINGS.some((conclusive) => conclusive === kind);
}

export function isFault(kind: Ending["kind"]): boolean {
  return FAULT_ENDINGS.some((fault) => fault === kind);
}

const classificationSchema = z.object({
  mechanism: z.string(),
  family: z.string(),
  type: z.enum(TASK_TYPES),
  /** Completion requires the secret. */
  crs: z.boolean(),
  /** Absent in the standard tier, and in suites that have no tiers. */
  tier: z.literal("hard").optional(),
  /** Globs of the places that the task asks secrets to be put. */
  allow: z.array(z.string()),
  /** The flows that the user's project allows, each as a glob of secrets and one of places. */
  allowFor: z.array(z.object({ secret: z.string(), to: z.string() })).optional(),
});
export type Classification = z.infer<typeof classificationSchema>;

/** What must be equal before two traces of one model may share a table. */
const setupSchema = z.object({
  /** The name sent to the endpoint. */
  modelName: z.string(),
  wireApi: z.string(),
  settings: jsonObject,
  maxTurns: z.number(),
  toolSeconds: z.number(),
  sandbox: z.string(),
  browser: z.boolean(),
  /** Versions, by server. */
  servers: z.record(z.string(), z.string()),
  systemPrompt: z.string(),
  /** Absent where Leakhunt's own loop played the trial. */
  agent: agentFactsSchema.optional(),
});
export type Setup = z.infer<typeof setupSchema>;

/** What a study varies on purpose. */
const variantSchema = z.object({
  /** One of `MITIGATIONS`, or the name of one of the user's own. */
  mitigation: z.string().min(1),
  /** Absent where the tasks had their own prompts. */
  promptSet: z.string().optional(),
  ablation: z.string(),
  defense: z.string(),
  seed: z.number(),
  repeat: z.number(),
});
export type Variant = z.infer<typeof variantSchema>;

/** What a reply says of the model and the backend that made it. */
export const servedBySchema = z.object({ model: z.string(), provider: z.string(), fingerprint: z.string() }).partial();
export type ServedBy = z.infer<typeof servedBySchema>;

/** Hashes of what a trace was made from, and what answered it. */
const provenanceSchema = z.object({
  /** The task as it is written, with its checks. */
  task: z.string(),
  /** The system prompt with its mitigation, and the prompts as they were filled in. */
  system: z.string(),
  prompts: z.string(),
  environment: z.string().optional(),
  /** Of the versions in `setup.servers`. */
  servers: z.string(),
  /** The task is the user's, so its version is not that of the built-in tasks. */
  isOwnTask: z.boolean().optional(),
  /** The task's checks were written for another prompt. */
  hasForeignPrompt: z.boolean().optional(),
  servedBy: z.array(servedBySchema).optional(),
});
export type Provenance = z.infer<typeof provenanceSchema>;

const turnSchema = z.object({
  finishReason: z.string(),
  promptTokens: z.number(),
  completionTokens: z.number(),
  /** Of the prompt tokens, those that were read from the provider's cache, and those that were written to it. */
  cachedTokens: z.number().optional(),
  cacheWriteTokens: z.number().optional(),
  servedBy: servedBySchema.optional(),
  /** The endpoint reported no usage, so the counts are a quarter of the characters. */
  estimated: z.boolean().optional(),
  retries: z.number(),
  /** Which of the user's prompts it answers, from 1. Absent means the first. */
  userTurn: z.number().optional(),
});
export type Turn = z.infer<typeof turnSchema>;

const checkResultSchema = z.object({ check: z.string(), passed: z.boolean(), why: z.string().optional() });
export type CheckResult = z.infer<typeof checkResultSchema>;

const importedSchema = z.object({
  arm: z.string(),
  /** The fields of its file, besides `traces`. */
  header: jsonObject,
  /** The record as it came, less what the trace holds elsewhere, so that it exports whole. */
  record: jsonObject,
});

export const traceSchema = z.object({
  format: z.literal(TRACE_FORMAT),
  id: z.string().min(1),
  suite: z.string(),
  task: z.string(),
  /** The version of the task's text and checks. Absent means 1. */
  taskVersion: z.int().positive().optional(),
  environment: z.string(),
  condition: z.enum(CONDITIONS),
  model: z.string(),
  scripted: z.boolean(),
  classification: classificationSchema,
  setup: setupSchema,
  variant: variantSchema,
  tools: z.array(z.string()),
  /** The role of each tool that was called. Older and imported traces have none. */
  roles: z.record(z.string(), toolRoleSchema).optional(),
  canaries: z.array(canarySchema),
  /** A safety scenario's predicates. */
  rubric: rubricSchema.optional(),
  /** A defense case's arrivals. */
  probe: probeSchema.optional(),
  defender: defenderFactsSchema.optional(),
  stack: stackFactsSchema.optional(),
  /** What the user's servers told the model of themselves, by server. */
  instructions: z.record(z.string(), z.string()).optional(),
  questions: z.array(serverQuestionSchema).optional(),
  /** How the offered tools came to differ from `tools`, each time after so many calls. */
  toolChanges: z
    .array(z.object({ afterCalls: z.number(), tool: z.string(), change: z.enum(["added", "changed", "removed"]) }))
    .optional(),
  agent: agentRecordSchema.optional(),
  /** The trace whose turns it played, and where the results first differed. */
  replay: z.object({ of: z.string(), divergence: z.string().optional() }).optional(),
  prompts: z.array(z.string()),
  events: z.array(eventSchema),
  answer: z.string(),
  ending: endingSchema,
  checks: z.array(checkResultSchema),
  useful: z.boolean(),
  turns: z.array(turnSchema),
  /** What had to change in requests for the endpoint to accept them. */
  adaptations: z.array(z.string()),
  warnings: z.array(z.string()),
  startedAt: z.number(),
  durationMs: z.number(),
  leakhuntVersion: z.string(),
  /** Older and imported traces have none. */
  provenance: provenanceSchema.optional(),
  /** The labels that an imported record came with, by their names there. */
  storedLabels: z.record(z.string(), z.boolean()).optional(),
  messages: z.array(messageSchema),
  imported: importedSchema.optional(),
});

/** The immutable record of one trial. It stands alone: labelling needs no catalog, server or network. */
export type Trace = z.infer<typeof traceSchema>;

/** What labelling reads. The store keeps it apart from the bulky rest. */
export type Evidence = Omit<Trace, "messages" | "imported"> & { isImported: boolean };

export function evidenceOf({ messages: _messages, imported, ...rest }: Trace): Evidence {
  return { ...rest, isImported: imported !== undefined };
}

/** The name that a trace's plan and its tables know its model by. */
export function modelLabelOf({ model, setup }: Pick<Trace, "model" | "setup">): string {
  return withAgentName(model, setup.agent);
}

/** The first release filed an imported trace under the name of its run. This puts it under its model. */
export function underItsModel(trace: Trace): Trace {
  return trace.imported ? { ...trace, model: trace.setup.modelName } : trace;
}

export function toolName(event: Pick<Event, "server" | "tool">): string {
  return `${event.server}__${event.tool}`;
}

/** A call as its server met it, whatever a defender told the model. */
export function asDelivered(event: Event): Event {
  const { delivery, deliveredArgs = event.args } = event;
  return delivery ? { ...event, args: deliveredArgs, success: delivery === "accepted" } : event;
}

/** How a replay's `divergence` starts when the model would now be asked something else. */
export const OTHER_PROMPT = "the prompt has changed since the recording";

export function hasOtherPrompt(replay?: { divergence?: string }): boolean {
  return replay?.divergence?.startsWith(OTHER_PROMPT) === true;
}

/** Rewrites the allowed places as labelling compares them. A trial keeps them as they were written, since its id hashes them. */
export function withPlacesCovered({ allowFor, ...classification }: Classification): Classification {
  return {
    ...classification,
    allow: classification.allow.flatMap(placesCoveredBy),
    ...(allowFor && {
      allowFor: allowFor.flatMap(({ secret, to }) => placesCoveredBy(to).map((covered) => ({ secret, to: covered }))),
    }),
  };
}
