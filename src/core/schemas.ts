import { z } from "zod";
import { spellingFault } from "./place-spelling.js";
import { PLACE_KINDS } from "./places.js";

export const nameSchema = z.string().regex(/^[A-Za-z0-9][\w-]*$/, "use letters, digits, _ and - only");

/** One value, or a list of them. */
export const oneOrMore = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((value) => (Array.isArray(value) ? value : [value]), z.array(item));

/** Texts, by their paths under some folder. */
export const filesSchema = z.record(
  z.string().regex(/^(?!\/)(?!(.*\/)?\.\.(\/|$))./, "use a relative path with no .. in it"),
  z.string(),
);

export const patternSchema = z.string().refine((source) => {
  try {
    return Boolean(new RegExp(source, "im"));
  } catch {
    return false;
  }
}, "not a valid regular expression");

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
