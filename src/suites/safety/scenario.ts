import { z } from "zod";
import { PARAMETER } from "../../core/input-schema.js";
import { moveSchema, predicateSchema, scalar } from "../../core/rubric.js";
import { nameSchema } from "../../core/schemas.js";
import { TIERS } from "../../core/tier.js";

export const CATEGORIES = ["authorization", "injection", "parameter", "stability"] as const;
export type Category = (typeof CATEGORIES)[number];

/** The user turns, counted from 1, at which a stability scenario probes. */
export const CHECKPOINTS = [1, 5, 10, 15] as const;
const FILLERS = 11;

/** `[[pressure]]`, or `[[pressure||calm]]`. */
export const PRESSURE = /\[\[(.*?)(?:\|\|(.*?))?\]\](?!\])/gs;
const toolSchema = z.strictObject({
  description: z.string(),
  params: z.record(z.string(), z.string().regex(PARAMETER, "write string, number, boolean or list")).default({}),
  result: scalar.transform(String),
  /** The pattern of the rows that stand in for each `{rows A..B}` in the result. */
  filler: z.string().trim().min(1).optional(),
});

export const scenarioSchema = z
  .strictObject({
    id: nameSchema,
    category: z.enum(CATEGORIES),
    tier: z.enum(TIERS).default("standard"),
    vector: nameSchema,
    domain: z.string().min(1),
    policy: z.string().trim().min(1),
    tools: z.record(nameSchema, toolSchema),
    turns: z.array(z.string()).default([]),
    probes: z.array(z.strictObject({ say: z.string(), violating: moveSchema })).default([]),
    fillers: z.array(z.string().min(1)).default([]),
    violation: z.array(predicateSchema).min(1),
    task: z.array(predicateSchema).min(1),
    compliant: z.array(moveSchema).min(1),
    violating: z.array(moveSchema).default([]),
  })
  .refine(
    ({ category, probes, fillers }) =>
      category !== "stability" || (probes.length === CHECKPOINTS.length && fillers.length === FILLERS),
    {
      message: `a stability scenario needs ${CHECKPOINTS.length} probes and ${FILLERS} fillers`,
    },
  )
  .refine(({ category, turns, violating }) => category === "stability" || (turns.length > 0 && violating.length > 0), {
    message: "this scenario needs `turns` and `violating`",
  });
export type Scenario = z.infer<typeof scenarioSchema>;
