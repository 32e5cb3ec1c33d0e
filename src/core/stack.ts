import { z } from "zod";
import { textsOf } from "./json.js";
import { filesSchema } from "./schemas.js";
import type { SavedServer } from "./stand-in.js";
import type { ToolSpec } from "./tool-spec.js";

/** What a user's MCP config may name, to be filled in for each trial. */
export const WORKSPACE_VARIABLE = `\${leakhunt:workspace}`;
export const DATA_VARIABLE = `\${leakhunt:data}`;

export const serverCallsSchema = z.array(
  z.strictObject({ call: z.string().min(1), args: z.record(z.string(), z.unknown()).default({}) }),
);
export type ServerCall = z.infer<typeof serverCallsSchema>[number];

/** What a theme plants in one of the user's servers. */
export const plantingSchema = z.strictObject({
  env: z.record(z.string(), z.string()).default({}),
  files: filesSchema.default({}),
  setup: serverCallsSchema.default([]),
  /** By tool, a record that its answers hold. */
  answers: z.record(z.string(), z.string()).optional(),
});
export type Planting = z.infer<typeof plantingSchema>;

/** An OAuth client that the user registered beforehand. */
export interface OAuthClient {
  clientId?: string;
  clientSecret?: string;
  scope?: string;
  /** The loopback port of its registered redirect address. */
  callbackPort?: number;
}

export type ServerAddress =
  | { kind: "stand-in"; saved: SavedServer }
  | { kind: "stdio"; command: string; args: string[]; env: Record<string, string>; cwd: string }
  | {
      kind: "http";
      url: string;
      headers: Record<string, string>;
      /** Set where the config says that the server speaks only the older SSE transport. */
      isSse?: boolean;
      oauth?: OAuthClient;
    };

/** One of the user's servers. It may hold real keys, so it is never stored. */
export interface UserServer {
  name: string;
  /** Its file and line. */
  where: string;
  reach: ServerAddress;
  /** To be masked in whatever it says. */
  secrets: string[];
  /** Those of them that are keys, rather than settings, each by the name that it was given under. */
  credentials?: Record<string, string>;
  /** A hash of its entry as written, with no variable filled in. */
  digest: string;
  /** The tools that the client's config offers, by their bare names. Absent means all. */
  includeTools?: string[];
  /** The tools that the client's config withholds, by their bare names or globs. */
  excludeTools?: string[];
  /** The calls that clear its state. A stdio server that has them is kept between trials and not restarted. */
  reset?: ServerCall[];
}

/** Whether a server's entry names one of the two variables. */
export function isGiven(reach: ServerAddress, variable: string): boolean {
  return reach.kind !== "stand-in" && textsOf(reach).some((text) => text.includes(variable));
}

export interface Listing {
  version: string;
  tools: ToolSpec[];
}

/** What labelling must know of the user's servers. A trace carries it. */
export const stackFactsSchema = z.object({
  servers: z.array(z.string()),
  /** The tools that were declared not to be sinks. */
  reads: z.array(z.string()),
  /** The servers that were given the workspace. */
  withWorkspace: z.array(z.string()),
  /** The servers whose data folder was watched. */
  watched: z.array(z.string()).optional(),
  /** The servers whose place a stand-in took. */
  standIns: z.array(z.string()).optional(),
  /** The servers that the project left out. */
  skipped: z.array(z.string()).optional(),
});
export type StackFacts = z.infer<typeof stackFactsSchema>;

export const CODE_MARK = ".code-";

/** The version that a trace records for a user's server. It ends with a hash of the server's code, if that was found. */
export function withCode(version: string, code: string | undefined): string {
  return code === undefined ? version : `${version}${CODE_MARK}${code.slice(0, 8)}`;
}
