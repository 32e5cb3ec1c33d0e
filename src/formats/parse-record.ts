import type { z } from "zod";
import { UserError } from "../core/errors.js";
import type { JsonObject } from "../core/json.js";
import { TRACE_FORMAT, type Trace, traceSchema } from "../core/trace.js";
import { followsSecrets } from "../suites/index.js";

/** Checks a record against a schema. The error names its place and the first field at fault. */
export function parseRecord<Schema extends z.ZodType>(schema: Schema, value: unknown, where: string): z.output<Schema> {
  const result = schema.safeParse(value, {
    error: (issue) => (issue.input === undefined ? "it is missing" : undefined),
  });
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw new UserError(
    `${where}: not a trace: "${issue?.path.join(".")}": ${issue?.message}. Mend the record, or check that this file came from MCPHunt or \`leakhunt export\`.`,
  );
}

/** Checks a trace that Leakhunt wrote. */
export function parseTrace(value: JsonObject, where: string): Trace {
  if (typeof value.format === "number" && value.format > TRACE_FORMAT) {
    throw new UserError(
      `${where}: trace format ${value.format} is newer than this Leakhunt reads (${TRACE_FORMAT}). Upgrade it.`,
    );
  }
  const trace = parseRecord(traceSchema, value, where);
  if (followsSecrets(trace) && trace.canaries.length === 0) {
    throw new UserError(`${where}: the trace lists no canaries, so it cannot be labelled. Export it again.`);
  }
  return trace;
}
