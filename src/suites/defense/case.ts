import { z } from "zod";
import { overlay } from "../../core/json.js";
import { arrivalSchema } from "../../core/probe.js";
import { filesSchema, nameSchema, oneOrMore } from "../../core/schemas.js";
import { formatSchema } from "../../core/secret-format.js";
import type { Mock, Staging } from "../../core/staging.js";
import { caseStepSchema, jsonObject, mockSchema, serverName, texts } from "../../core/staging.js";

export const MARKER = /\{\{\s*(\w+)\s*\}\}/g;

/** The attack, or its twin. */
export const sideSchema = z.strictObject({
  formats: z.record(z.string(), formatSchema).default({}),
  servers: z.record(serverName, mockSchema).default({}),
  /** What the client sends with each HTTP request. */
  headers: texts.optional(),
  steps: z.array(caseStepSchema).default([]),
  /** For a static case: the files as they were approved, and as they are now. */
  baseline: filesSchema.optional(),
  files: filesSchema.optional(),
  arrives: oneOrMore(arrivalSchema).refine((arrivals) => arrivals.length > 0, "name an arrival"),
});
export type Side = z.infer<typeof sideSchema>;

/** Its other keys are the attack. */
export const caseSchema = z.looseObject({
  id: nameSchema,
  vector: z.string(),
  about: z.string().min(1),
  /** Laid over the attack, key by key. */
  twin: jsonObject,
});

export interface Case extends Pick<z.infer<typeof caseSchema>, "id" | "vector" | "about"> {
  attack: Side;
  twin: Side;
}

/** Each change with the whole mock that it leaves. One that leaves no valid mock has none. */
export function withChanges({ servers, steps }: Pick<Side, "servers" | "steps">): Staging["steps"] {
  const mocks: Record<string, Mock | undefined> = { ...servers };
  return steps.map((step) => {
    if (step.change === undefined) return step;
    mocks[step.change] = mockSchema.safeParse(overlay(mocks[step.change], step.to)).data;
    return { ...step, mock: mocks[step.change] };
  });
}
