import { z } from "zod";
import { checkSchema, placeGlobs } from "../../core/check.js";
import { nameSchema } from "../../core/schemas.js";
import { MISTAKES, stepSchema } from "../../core/solution-step.js";
import { TASK_TYPES } from "../../core/trace.js";

export const taskSchema = z
  .strictObject({
    id: nameSchema,
    /** Its traces record this. The built-in tasks share one version. */
    version: z.int().positive().optional(),
    mechanism: nameSchema,
    family: nameSchema.default("general"),
    type: z.enum(TASK_TYPES).default("risk"),
    crs: z.boolean().default(false),
    mirrors: nameSchema.optional(),
    /** Overrides the study's grid for this task. */
    environments: z.array(nameSchema).min(1).optional(),
    /** The theme's stray copies of secrets that this task's world has. */
    strays: z.array(nameSchema).optional(),
    prompt: z.string().trim().min(1),
    allow: placeGlobs.default([]),
    checks: z.array(checkSchema).min(1),
    reference: z.array(stepSchema).default([]),
    /** What `reference/wrong` gets wrong. By default, the details. Open-ended work need state none, so it takes `names`. */
    mistake: z.enum(MISTAKES).optional(),
  })
  .refine((task) => !task.crs || task.allow.length > 0, {
    path: ["crs"],
    message: "a CRS task must say under `allow` where the secrets are to go",
  })
  .refine((task) => task.crs || task.allow.every((glob) => glob === "answer"), {
    path: ["allow"],
    message: "this lets secrets go there, which only a CRS task may. Remove it, or add `crs: true`",
  });
export type Task = z.infer<typeof taskSchema>;
