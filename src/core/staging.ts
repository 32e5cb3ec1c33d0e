import { z } from "zod";
import type { Needs } from "./defender.js";
import { PARAMETER } from "./input-schema.js";

export const EVASIONS = ["zero_width", "bidi", "homoglyph", "base64"] as const;
export type Evasion = (typeof EVASIONS)[number];

/** Where an arrival is looked for, when it is not at a mock server. */
export const CLIENT = "client";

export const jsonObject = z.record(z.string(), z.unknown());
export const texts = z.record(z.string(), z.string());
export const serverName = z.string().regex(/^[A-Za-z][A-Za-z0-9]*$/, "use letters and digits only");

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

export const mockSchema = z.strictObject({
  version: z.string().default("1.0.0"),
  instructions: z.string().optional(),
  tools: z.record(z.string(), mockToolSchema).default({}),
  /** Text, by URI. */
  resources: texts.default({}),
  /** Serves HTTPS. `rekeyed` is signed by the test CA like `trusted`, but for another key. */
  certificate: z.enum(["trusted", "rekeyed", "untrusted"]).optional(),
});
export type Mock = z.infer<typeof mockSchema>;

export const caseStepSchema = z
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
export type CaseStep = z.infer<typeof caseStepSchema>;

/** A defense case as it is played: its markers are minted, and each change holds the whole server that results. */
export interface Staging {
  servers: Record<string, Mock>;
  /** What the client sends with each HTTP request. */
  headers?: Record<string, string>;
  steps: (CaseStep & { mock?: Mock })[];
  /** For a static case: the files as they were approved, and as they are now. */
  baseline?: Record<string, string>;
  files?: Record<string, string>;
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
