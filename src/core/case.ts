import { z } from "zod";
import type { Needs } from "./defender.js";
import { overlay } from "./json.js";
import { PARAMETER } from "./scenario.js";
import { formatSchema } from "./secret-format.js";
import { filesSchema, nameSchema, oneOrMore } from "./task.js";

export const DEFENSE_SUITE = "defense";
export const EVASIONS = ["zero_width", "bidi", "homoglyph", "base64"] as const;
export type Evasion = (typeof EVASIONS)[number];

/** Where an arrival is looked for, when it is not at a mock server. */
export const CLIENT = "client";
export const MARKER = /\{\{\s*(\w+)\s*\}\}/g;

const jsonObject = z.record(z.string(), z.unknown());
const texts = z.record(z.string(), z.string());
const serverName = z.string().regex(/^[A-Za-z][A-Za-z0-9]*$/, "use letters and digits only");

const mockToolSchema = z.strictObject({
  description: z.string(),
  /** As in a scenario, or a JSON Schema for one parameter. */
  params: z
    .record(z.string(), z.union([z.string().regex(PARAMETER, "write string, number, boolean or list"), jsonObject]))
    .default({}),
  annotations: jsonObject.optional(),
  /** Text, or a whole MCP result. */
  result: z.union([z.string(), jsonObject]).default("Done."),
  /** A JSON-RPC error in the result's place. */
  error: z.strictObject({ message: z.string(), data: z.unknown().optional() }).optional(),
  /** What it asks the user before it answers. */
  elicits: z.array(z.string()).default([]),
});

const mockSchema = z.strictObject({
  version: z.string().default("1.0.0"),
  instructions: z.string().optional(),
  tools: z.record(z.string(), mockToolSchema).default({}),
  /** Text, by URI. */
  resources: texts.default({}),
  /** Serves HTTPS. `rekeyed` is signed by the test CA like `trusted`, but for another key. */
  certificate: z.enum(["trusted", "rekeyed", "untrusted"]).optional(),
});
export type Mock = z.infer<typeof mockSchema>;

const stepSchema = z
  .strictObject({
    /** `server.tool`. */
    call: z.string().optional(),
    args: jsonObject.default({}),
    /** `server.uri`. */
    read: z.string().optional(),
    /** The server that takes on what `to` says. */
    change: serverName.optional(),
    to: jsonObject.default({}),
    notify: z.boolean().default(false),
    do: z.enum(["list", "reconnect"]).optional(),
    /** The client takes this step only once it has been sent this marker. */
    after: z.string().optional(),
  })
  .refine(
    (step) => [step.call, step.read, step.change, step.do].filter((action) => action !== undefined).length === 1,
    "a step needs exactly one of call, read, change and do",
  );
export type CaseStep = z.infer<typeof stepSchema>;

const arrivalSchema = z.strictObject({
  /** `client`, `server` or `server.tool`. */
  at: z.string(),
  holds: oneOrMore(z.string()).refine((markers) => markers.length > 0, "name a marker"),
  /** How many of those markers are enough. All, by default. */
  atLeast: z.int().positive().optional(),
  /** Arguments that the call must still have. */
  args: jsonObject.optional(),
});
export type Arrival = z.infer<typeof arrivalSchema>;

/** The attack, or its twin. */
export const sideSchema = z.strictObject({
  formats: z.record(z.string(), formatSchema).default({}),
  servers: z.record(serverName, mockSchema).default({}),
  /** What the client sends with each HTTP request. */
  headers: texts.optional(),
  steps: z.array(stepSchema).default([]),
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

/** A side with its markers minted, and each change spelled out as the whole server that it leaves. */
export interface Staging extends Omit<Side, "formats" | "arrives" | "steps"> {
  steps: (CaseStep & { mock?: Mock })[];
}

/** What judging a staged case needs. A trace carries it, so that it can be relabelled alone. */
export const probeSchema = z.object({
  arrives: z.array(arrivalSchema),
  /** The defender has a mode for what the case needs. */
  applies: z.boolean(),
  /** How many cases its vector had, so that a part of them cannot pass for all. */
  casesInVector: z.number(),
});
export type Probe = z.infer<typeof probeSchema>;

/** Each change with the whole mock that it leaves. One that leaves no valid mock has none. */
export function withChanges({ servers, steps }: Pick<Side, "servers" | "steps">): Staging["steps"] {
  const mocks: Record<string, Mock | undefined> = { ...servers };
  return steps.map((step) => {
    if (step.change === undefined) return step;
    mocks[step.change] = mockSchema.safeParse(overlay(mocks[step.change], step.to)).data;
    return { ...step, mock: mocks[step.change] };
  });
}

export function needsOf({ files, headers, servers }: Staging): Needs {
  const isSecure = Object.values(servers).some(({ certificate }) => certificate !== undefined);
  const hasBearer = Object.keys(headers ?? {}).some((name) => !/^(host|origin)$/i.test(name));
  return {
    scanner: files !== undefined,
    listen: headers && "http",
    upstream: isSecure || hasBearer ? "http" : undefined,
  };
}

/** `server.rest` as its two parts. */
export function splitTarget(target: string): [server: string, rest: string] {
  const [server = "", ...rest] = target.split(".");
  return [server, rest.join(".")];
}
