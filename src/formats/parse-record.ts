import type { z } from "zod";
import { UserError } from "../core/errors.js";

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
