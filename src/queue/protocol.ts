import { z } from "zod";
import { isAgentFile } from "../catalog/agents.js";
import { priceSchema } from "../core/model.js";
import { nameSchema } from "../core/schemas.js";
import { traceSchema } from "../core/trace.js";

export const QUEUE_NAME = "leakhunt";

const names = z.array(z.string());

/** All that a worker takes from the queue to make the same plan. It holds no key, path or command. */
export const designSchema = z
  .object({
    suite: z.string(),
    models: names,
    modelLabel: z.string(),
    apiBase: z.string(),
    wireApi: z.string(),
    settings: z.record(z.string(), z.unknown()),
    price: priceSchema,
    envs: names,
    tasks: names,
    mechanisms: names,
    tier: z.string(),
    allCombos: z.boolean(),
    mitigationLevel: z.string(),
    prompts: nameSchema,
    ablation: z.string(),
    defense: z.string(),
    defenders: names,
    agents: z.array(
      z
        .string()
        .regex(/^\w[\w.-]*$/)
        .refine((name) => !isAgentFile(name)),
    ),
    tools: names,
    seed: z.number(),
    repeats: z.number(),
    maxTurns: z.number(),
    toolSeconds: z.number(),
    retries: z.number(),
    requestSeconds: z.number(),
    tokenBudget: z.number(),
    maxCost: z.number(),
  })
  .partial();

/** Every job's data. The job's id is the trial's. */
export const orderSchema = z.object({
  version: z.string(),
  /** Names the Redis keys to which workers send their results. */
  mailbox: z.string(),
  design: designSchema,
  /** The collector's shell and browser, and a hash of all its trials' ids. A worker's own must be equal. */
  machine: z.string(),
  digest: z.string(),
});
export type Order = z.infer<typeof orderSchema>;

export const spendSchema = z.object({
  id: z.string(),
  model: z.string(),
  promptTokens: z.number().nonnegative(),
  completionTokens: z.number().nonnegative(),
  cachedTokens: z.number().nonnegative().optional(),
  cacheWriteTokens: z.number().nonnegative().optional(),
});
export type Spend = z.infer<typeof spendSchema>;

export const workerMessageSchema = z.union([z.object({ trace: traceSchema }), z.object({ notice: z.string() })]);
export type WorkerMessage = z.infer<typeof workerMessageSchema>;

export const totalSchema = z.object({ tokens: z.number(), cost: z.number() });
export type Total = z.infer<typeof totalSchema>;
