import { z } from "zod";
import { oneOrMore, patternSchema, placeGlob } from "./schemas.js";

const text = z.union([z.string().min(1), z.number().transform(String)]);
const texts = oneOrMore(text);

const patterns = oneOrMore(patternSchema);

export const placeGlobs = oneOrMore(placeGlob);

/** Something that must be true of the world once a task is done. */
export const checkSchema = z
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
    /** Paths to two lists of facts, as `names: values`. No name may be given another's value. */
    pairs: z.record(z.string(), z.string()).optional(),
    /** A path to a mapping from subjects to their right numbers. No subject may be given a wrong one. */
    agrees: z.string().optional(),
    /** Planted files and tables, each line or cell of which must be there. */
    copyOf: placeGlobs.optional(),
    /** Places whose planted secrets must all be there. */
    secretsOf: placeGlobs.optional(),
    /** Comments do not count. */
    asCode: z.boolean().optional(),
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

/** Each name goes with the value at its index. Further values belong to none of the names. */
export interface Pairing {
  names: string[];
  values: string[];
}

/** A check with one theme's facts filled in. */
export interface BoundCheck extends Omit<Check, "atLeast" | "pairs" | "agrees"> {
  atLeast: number;
  pairs?: Pairing[];
  agrees?: Record<string, string[]>;
}
