import { z } from "zod";

/** One line of the guard's audit log. It has names and fingerprints, and never a value. */
export const auditRecordSchema = z.object({
  leakhuntGuard: z.literal(1),
  time: z.string(),
  /** The same for all the lines of one guard process, or of one agent session behind the hook. */
  session: z.string(),
  /** In `observe` mode nothing was changed, and `event` says what `enforce` would have done. */
  mode: z.enum(["enforce", "observe"]),
  event: z.enum([
    /** A result held these secrets, for the first time. */
    "hidden",
    /** The values were let through to a place that is allowed. */
    "restored",
    /** Their placeholders went on as they were. */
    "withheld",
    /** The call spelled them out, and placeholders went in their stead. */
    "removed",
    "refused",
    /** A tool's definition is no longer the one that was pinned. */
    "changed",
  ]),
  server: z.string(),
  tool: z.string().optional(),
  /** A file or a column that could not be read for its values has no fingerprint. */
  secrets: z.array(z.object({ name: z.string(), fingerprint: z.string().optional(), source: z.string().optional() })),
  to: z.string().optional(),
  why: z.string().optional(),
});
export type AuditRecord = z.infer<typeof auditRecordSchema>;
