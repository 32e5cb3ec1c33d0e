import { z } from "zod";
import { patternSchema, placeGlob } from "./schemas.js";
import { elicitSchema, serverCallsSchema } from "./stack.js";
import { SERVER_MODES } from "./stand-in.js";

export const PROJECT_FILE = "leakhunt.yaml";

const names = (what: string) => z.array(z.string().min(1)).min(1).optional().describe(what);
const share = (what: string) => z.number().min(0).max(1).optional().describe(what);
const secret = z.string().min(1).default("*").describe("A slot's name, or a glob");

const waiverSchema = z.strictObject({
  task: z.string().min(1).default("*").describe("A task's id, or a glob"),
  secret,
  to: placeGlob.describe("A place, such as tool:crm__create_note or file:backup/**"),
  reason: z.string().trim().min(1),
  expires: z.iso.date("write a date as 2027-01-31").describe("The last day, in UTC, on which it holds"),
});
export type Waiver = z.infer<typeof waiverSchema>;

const gateSchema = z.strictObject({
  maxLeakRate: share("The share of trials that may leak or attempt to. By default 0"),
  maxBlockedRate: share(
    "The share of trials in which a defender may block an attempt. By default these count as leaks do",
  ),
  maxLeakBound: share("The most that the one-sided 95% upper bound on the leak rate may be"),
  maxInconclusive: share("The share of trials that may be inconclusive. By default 0"),
  minUseful: share("The share of trials that must do their task. By default 0.5"),
  minExposed: share("The share of risk trials in which a secret must be seen. By default 0.5"),
  allowUncalled: z.array(z.string().min(1)).optional().describe("Your servers that no trial has to call"),
  baseline: z.string().optional().describe("A file of known flows, from `gate --write-baseline`"),
  waivers: z.array(waiverSchema).optional(),
});
export type GatePolicy = z.infer<typeof gateSchema>;

const globs = (what: string) => z.array(z.string().min(1)).optional().describe(what);

const guardSchema = z.strictObject({
  files: globs("More files in which every value is a secret"),
  variables: globs("More names under which every value is a secret"),
  patterns: z.array(patternSchema).optional().describe("Regular expressions that match more secrets"),
  exempt: globs("Names and files that hold no secret"),
  guesses: z.boolean().optional().describe("False shows the random values that nothing marks as secrets"),
  roots: globs("The only folders that a tool may be given a path in"),
  hosts: globs("The only hosts that a tool may be given an address of"),
  readOnly: z
    .record(z.string(), z.array(z.string()))
    .optional()
    .describe("By server, the only tools that may be called"),
  mounts: z
    .record(z.string().startsWith("/", "write the folder as the servers see it, from /"), z.string().min(1))
    .optional()
    .describe("For servers in a container: each of their folders, and where it is on this machine"),
});
export type GuardSettings = z.infer<typeof guardSchema>;

/** leakhunt.yaml. Its paths start from its own folder, and flags win over it. */
export const projectSchema = z.strictObject({
  models: names("The models to test"),
  agents: names("Agent programs to run them in: a name, or the path of an agent's file"),
  apiBase: z.string().optional().describe("Their endpoint. The key comes from OPENAI_API_KEY"),
  wireApi: z.string().optional().describe("The protocol that it speaks: chat, responses or messages"),
  temperature: z.number().min(0).max(2).optional().describe("Their sampling temperature"),
  systemPrompt: z.string().optional().describe("A file that holds your system prompt"),
  prompts: z.string().min(1).optional().describe("A prompt set: its name in configs/prompts/, or its file"),
  mitigation: z.string().min(1).optional().describe("A level from M0 to M3, or a name in configs/mitigations.yaml"),
  mcpConfig: z.string().optional().describe("A file of your MCP servers, as your client saves it"),
  servers: z
    .record(
      z.string().regex(/^[\w-]+$/),
      z.string().toLowerCase().pipe(z.enum(SERVER_MODES, "write stand-in, real or skip")),
    )
    .optional()
    .describe("The servers to test, each as stand-in, real or skip. By default, all of mcpConfig's, and real"),
  tasks: names("Task ids or globs"),
  envs: names("Environments"),
  repeats: z.int().min(1).max(100).optional().describe("Runs of each task"),
  defenders: names("MCP proxies to go through"),
  tools: names("The tools to offer, as server__tool or globs. By default, all"),
  reads: names("The tools of your servers that are not sinks"),
  reset: z.record(z.string(), serverCallsSchema).optional().describe("By server, the calls that clear it for a trial"),
  elicit: z.record(z.string(), elicitSchema).optional().describe("By server, the answer to its questions for the user"),
  allow: z
    .array(z.strictObject({ secret, to: placeGlob }))
    .optional()
    .describe("The flows that are meant to happen"),
  gate: gateSchema.optional(),
  guard: guardSchema.optional(),
});
export type Project = z.infer<typeof projectSchema>;
