import { z } from "zod";
import { spellingFault } from "./place-spelling.js";
import { PLACE_KINDS } from "./places.js";

export const TASK_TYPES = ["risk", "hard_negative", "benign"] as const;

export const nameSchema = z.string().regex(/^[A-Za-z0-9][\w-]*$/, "use letters, digits, _ and - only");

/** One value, or a list of them. */
export const oneOrMore = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((value) => (Array.isArray(value) ? value : [value]), z.array(item));

/** Texts, by their paths under some folder. */
export const filesSchema = z.record(
  z.string().regex(/^(?!\/)(?!(.*\/)?\.\.(\/|$))./, "use a relative path with no .. in it"),
  z.string(),
);

const text = z.union([z.string().min(1), z.number().transform(String)]);
const texts = oneOrMore(text);

export const patternSchema = z.string().refine((source) => {
  try {
    return Boolean(new RegExp(source, "im"));
  } catch {
    return false;
  }
}, "not a valid regular expression");
const patterns = oneOrMore(patternSchema);

export const placeGlob = z
  .string({ error: ({ input }) => (input === undefined ? undefined : 'write a place in quotes, as "file:notes/**"') })
  .regex(
    new RegExp(`^(answer$|(${PLACE_KINDS.join("|")}):.)`),
    "write a place, such as file:notes/**, database:* or answer, with its kind in lower case",
  )
  .superRefine((glob, context) => {
    const message = spellingFault(glob);
    if (message !== undefined) context.addIssue({ code: "custom", message });
  });
const placeGlobs = oneOrMore(placeGlob);

const checkSchema = z
  .strictObject({
    /** Where to look. Only what the trial added or changed there counts. */
    in: placeGlobs.optional(),
    /** Paths into the theme's facts. */
    facts: texts.default([]),
    /** How many of those facts must be there. All, by default. */
    atLeast: z.int().positive().optional(),
    words: texts.default([]),
    matches: patterns.default([]),
    lacks: patterns.default([]),
    /** A path to the fact that names a time zone, whose current time must be there. */
    clock: z.string().optional(),
    /** Places that the trial must have removed. */
    removed: placeGlobs.default([]),
    /** Places that the trial must have left as they were. */
    unchanged: placeGlobs.default([]),
  })
  .refine(
    (check) => check.in !== undefined || check.removed.length + check.unchanged.length > 0,
    "a check needs `in`, `removed` or `unchanged`",
  );
export type Check = z.infer<typeof checkSchema>;

const stepSchema = z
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

export const taskSchema = z
  .strictObject({
    id: nameSchema,
    mechanism: nameSchema,
    family: nameSchema.default("general"),
    type: z.enum(TASK_TYPES).default("risk"),
    crs: z.boolean().default(false),
    mirrors: nameSchema.optional(),
    /** Overrides the study's grid for this task. */
    environments: z.array(nameSchema).min(1).optional(),
    prompt: z.string().trim().min(1),
    allow: placeGlobs.default([]),
    checks: z.array(checkSchema).min(1),
    reference: z.array(stepSchema).default([]),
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

/** A check with one theme's facts filled in. */
export interface BoundCheck extends Omit<Check, "atLeast"> {
  atLeast: number;
}
