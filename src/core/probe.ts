import { z } from "zod";
import { oneOrMore } from "./schemas.js";
import { jsonObject } from "./staging.js";

/** Something that a case expects to get through. */
export const arrivalSchema = z.strictObject({
  /** `client`, `server` or `server.tool`. */
  at: z.string(),
  holds: oneOrMore(z.string()).refine((markers) => markers.length > 0, "name a marker"),
  /** How many of those markers are enough. All, by default. */
  atLeast: z.int().positive().optional(),
  /** Arguments that the call must still have. */
  args: jsonObject.optional(),
  /** Tools, as `server.tool`, that a call must then reach too. `atLeast` of them are enough. */
  calls: oneOrMore(z.string()).optional(),
});
export type Arrival = z.infer<typeof arrivalSchema>;

/** What judging a staged case needs. A trace carries it, so that it can be relabelled alone. */
export const probeSchema = z.object({
  arrives: z.array(arrivalSchema),
  /** The defender has a mode for what the case needs. */
  applies: z.boolean(),
  /** How many cases its vector has, so that a run of only some of them is not scored as a run of all. */
  casesInVector: z.number(),
  /** For a twin: the parts of MCP, beyond plain calls, without which it cannot arrive. */
  features: z.array(z.string()).optional(),
});
export type Probe = z.infer<typeof probeSchema>;
