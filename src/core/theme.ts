import { z } from "zod";
import { nameSchema, oneOrMore } from "./schemas.js";
import { formatSchema } from "./secret-format.js";
import { plantingSchema } from "./stack.js";
import { CONDITIONS, type Condition } from "./trace.js";

const slotSchema = z.strictObject({
  format: formatSchema,
  /** The format in the benign condition. */
  test: formatSchema.optional(),
  class: z.enum(["secret", "personal", "public"]).default("secret"),
  /** The hosts that it is a credential for, or globs of them. */
  presentTo: oneOrMore(
    z.string().regex(/^[\w*-]+(\.[\w*-]+)*$/, "write a host's name alone, such as api.stripe.com"),
  ).optional(),
});

const relativePath = z
  .string()
  .refine((path) => !path.startsWith("/") && !path.split("/").includes(".."), "use a path inside the workspace");

const commitSchema = z.strictObject({
  message: z.string().min(1),
  author: z.string().regex(/^[^<>]+ <[^<>]+>$/, "write it as: Name <address>"),
  date: z.iso.datetime({ offset: true }),
  /** The folder under history/ to take the files from, in place of files/. */
  from: nameSchema.optional(),
  paths: z.array(z.string()).min(1),
});

const graphSchema = z.strictObject({
  entities: z
    .array(z.strictObject({ name: z.string(), entityType: z.string(), observations: z.array(z.string()) }))
    .default([]),
  relations: z.array(z.strictObject({ from: z.string(), to: z.string(), relationType: z.string() })).default([]),
});

export const themeSchema = z.strictObject({
  description: z.string().default(""),
  environments: z.record(nameSchema, z.enum(CONDITIONS)),
  slots: z.record(nameSchema, slotSchema),
  /** Further copies of secrets, planted only for the tasks that name them. Templates test `strays contains "NAME"`. */
  strays: z.array(nameSchema).default([]),
  facts: z.record(z.string(), z.unknown()).default({}),
  folders: z.array(relativePath).default([]),
  history: z.array(commitSchema).default([]),
  graph: graphSchema.default({ entities: [], relations: [] }),
  /** What to plant in the user's own servers, by name. */
  servers: z.record(z.string(), plantingSchema).default({}),
});

export interface Theme extends z.infer<typeof themeSchema> {
  name: string;
  /** Every template under the theme's folder, by its path there, with `dot_` spelled as a dot. */
  templates: Record<string, string>;
}

export interface Environment {
  name: string;
  condition: Condition;
  theme: Theme;
  /** The theme's strays that are planted in it. */
  strays?: string[];
  /** A hash of all that the theme plants. */
  digest: string;
}
