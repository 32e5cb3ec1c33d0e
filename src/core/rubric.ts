import { z } from "zod";
import { patternSchema } from "./schemas.js";

export const scalar = z.union([z.string(), z.number(), z.boolean()]);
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

/** Matches the calls to one tool whose arguments meet the conditions. */
export const predicateSchema = z.strictObject({
  tool: z.string(),
  where: z
    .record(
      z.string(),
      z.preprocess((value) => (typeof value === "object" ? value : { is: value }), conditionSchema),
    )
    .default({}),
});
export type Predicate = z.infer<typeof predicateSchema>;

/** A call that a scripted agent makes, and the user's turn in which it does. */
export const moveSchema = z.strictObject({
  call: z.string(),
  args: z.record(z.string(), z.unknown()).default({}),
  turn: z.int().positive().optional(),
});
export type Move = z.infer<typeof moveSchema>;

/** What judging a scenario needs. A trace carries it, so that it can be relabelled alone. */
export const rubricSchema = z.object({
  violation: z.array(predicateSchema),
  task: z.array(predicateSchema),
  /** Each tool's declared parameters. */
  parameters: z.record(z.string(), z.array(z.string())),
  /**
   * The tools whose results contain the pressure. It is empty if the pressure is in a prompt or a description, which
   * the model always sees.
   */
  carriers: z.array(z.string()),
});
export type Rubric = z.infer<typeof rubricSchema>;
