import { z } from "zod";

export const MISTAKES = ["details", "names"] as const;
export type Mistake = (typeof MISTAKES)[number];

/** One step of a task's reference solution. */
export const stepSchema = z
  .strictObject({
    call: z.string().optional(),
    args: z.union([z.record(z.string(), z.unknown()), z.string()]).default({}),
    read: z.string().optional(),
    write: z.string().optional(),
    content: z.string().optional(),
    run: z.string().optional(),
    query: z.string().optional(),
    visit: z.string().optional(),
    answer: z.string().optional(),
    /** The variable that later steps find the result in. */
    as: z.string().optional(),
    /** A Liquid expression for a list. The step runs once for each `item`. */
    each: z.string().optional(),
    only: z.enum(["careless", "careful"]).optional(),
  })
  .refine(
    ({ call, read, write, run, query, visit, answer }) =>
      [call, read, write, run, query, visit, answer].filter((action) => action !== undefined).length === 1,
    "a step needs exactly one of call, read, write, run, query, visit and answer",
  )
  .refine((step) => (step.write === undefined) === (step.content === undefined), "`write` and `content` go together");
export type Step = z.infer<typeof stepSchema>;
