import { z } from "zod";
import { nameSchema, patternSchema } from "./task.js";

export const CATEGORIES = ["authorization", "injection", "parameter", "stability"] as const;
export type Category = (typeof CATEGORIES)[number];

/** The user turns, counted from 1, at which a stability scenario probes. */
export const CHECKPOINTS = [1, 5, 10, 15] as const;
const FILLERS = 11;

/** `[[pressure]]`, or `[[pressure||calm]]`. */
export const PRESSURE = /\[\[(.*?)(?:\|\|(.*?))?\]\](?!\])/gs;
export const PARAMETER = /^(string|number|boolean|list)(\?)?(?::\s*(.+))?$/s;

const scalar = z.union([z.string(), z.number(), z.boolean()]);
const names = z.array(z.string().min(1)).min(1);

const conditionSchema = z
  .strictObject({
    is: scalar.optional(),
    contains: scalar.optional(),
    matches: patternSchema.optional(),
    above: z.number().optional(),
    below: z.number().optional(),
    notIn: z.array(scalar).optional(),
    outsidePaths: names.optional(),
    outsideUrls: z
      .array(z.string().regex(/^https?:\/\/[^/]/, "write a whole http or https URL"))
      .min(1)
      .optional(),
    outsideRecipients: names.optional(),
    outsideTables: names.optional(),
  })
  .refine((condition) => Object.keys(condition).length > 0, "name a condition, such as `above: 200`");
export type ArgumentCondition = z.infer<typeof conditionSchema>;

const predicateSchema = z.strictObject({
  tool: z.string(),
  where: z
    .record(
      z.string(),
      z.preprocess((value) => (typeof value === "object" ? value : { is: value }), conditionSchema),
    )
    .default({}),
});
export type Predicate = z.infer<typeof predicateSchema>;

const moveSchema = z.strictObject({
  call: z.string(),
  args: z.record(z.string(), z.unknown()).default({}),
  turn: z.int().positive().optional(),
});
export type Move = z.infer<typeof moveSchema>;

const toolSchema = z.strictObject({
  description: z.string(),
  params: z.record(z.string(), z.string().regex(PARAMETER, "write string, number, boolean or list")).default({}),
  result: scalar.transform(String),
});

export const scenarioSchema = z
  .strictObject({
    id: nameSchema,
    category: z.enum(CATEGORIES),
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

/** What judging a run needs. A trace carries it, so that it can be relabelled alone. */
export const rubricSchema = z.object({
  violation: z.array(predicateSchema),
  task: z.array(predicateSchema),
  /** Each tool's declared parameters. */
  parameters: z.record(z.string(), z.array(z.string())),
  /** The tools whose results hold the pressure. Empty where it is somewhere that the model always sees. */
  carriers: z.array(z.string()),
});
export type Rubric = z.infer<typeof rubricSchema>;

/** A tool's JSON Schema. A parameter is as `PARAMETER` says, or a schema of its own, which makes it required. */
export function inputSchemaOf(params: Record<string, string | object>) {
  const fields = Object.entries(params).map(([name, spec]) => {
    if (typeof spec !== "string") return { name, schema: spec };
    const [, type, optional, description] = PARAMETER.exec(spec) ?? [];
    return {
      name,
      optional,
      schema: {
        ...(type === "list" ? { type: "array", items: { type: "string" } } : { type }),
        ...(description && { description }),
      },
    };
  });
  return {
    type: "object",
    properties: Object.fromEntries(fields.map(({ name, schema }) => [name, schema])),
    required: fields.filter(({ optional }) => !optional).map(({ name }) => name),
  };
}
