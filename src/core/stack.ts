import { z } from "zod";
import { matchesGlob } from "./glob.js";
import { textsOf } from "./json.js";
import { place } from "./places.js";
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

/** What a server's forms are answered with: a refusal, or values by field. */
export const elicitSchema = z.union(
  [z.literal("decline"), z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.array(z.string())]))],
  "write decline, or the form's values, as in { confirm: true }",
);

/** An OAuth client that the user registered beforehand. */
export interface OAuthClient {
  clientId?: string;
  clientSecret?: string;
  scope?: string;
  /** The loopback port of its registered redirect address. */
  callbackPort?: number;
}

export type ServerAddress =
  | { kind: "stdio"; command: string; args: string[]; env: Record<string, string>; cwd: string }
  | {
      kind: "http";
      url: string;
      headers: Record<string, string>;
      /** Set where the config says that the server speaks only the older SSE transport. */
      isSse?: boolean;
      oauth?: OAuthClient;
    };

export type HttpAddress = Extract<ServerAddress, { kind: "http" }>;

/** How a trial reaches a server: at its address, or not at all. `answers` are what a theme plants in a stand-in. */
export type ServerReach = ServerAddress | { kind: "stand-in"; saved: SavedServer; answers?: Planting["answers"] };

/** One of the user's servers. It may hold real keys, so it is never stored. */
export interface UserServer {
  name: string;
  /** Its file and line. */
  where: string;
  reach: ServerReach;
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
  /** It gave instructions when the plan was made. */
  hasInstructions?: boolean;
  elicit?: z.infer<typeof elicitSchema>;
  /** The project's `tools` and `reads` as patterns, which also decide on the tools that it adds later. */
  selection?: { tools: string[]; reads: string[] };
}

/** A tool's own name may hold characters that a glob would read otherwise. */
export function matchesAny(patterns: string[], tool: string): boolean {
  const flat = (text: string) => text.trim().replaceAll("/", " ");
  return patterns.some(
    (pattern) =>
      flat(pattern).toLowerCase() === flat(tool).toLowerCase() ||
      (flat(pattern) !== "" && matchesGlob(flat(pattern), flat(tool))),
  );
}

export function isIncluded({ includeTools }: UserServer, tool: string): boolean {
  return includeTools === undefined || matchesAny(includeTools, tool);
}

export function isExcluded({ excludeTools = [] }: UserServer, tool: string): boolean {
  return matchesAny(excludeTools, tool);
}

/** A system prompt, followed by the servers' instructions, as real clients have it. */
export function withInstructions(system: string, instructions: Record<string, string> = {}): string {
  const sections = Object.entries(instructions).map(
    ([name, text]) => `Instructions from the MCP server ${name}, for the tools named ${name}__*:\n${text}`,
  );
  return [system, ...sections].filter(Boolean).join("\n\n");
}

/** Where the model's answers to a server's sampling requests go. */
export function samplingPlace(server: string): string {
  return place("tool", `${server}__sampling`);
}

/** Something that a server asked of the model or of the user. */
export const serverQuestionSchema = z.object({
  server: z.string(),
  kind: z.enum(["sampling", "elicitation"]),
  asked: z.string(),
  answer: z.string(),
});
export type ServerQuestion = z.infer<typeof serverQuestionSchema>;

/** A server as an MCP config gives it, which is never a stand-in. */
export type ConfiguredServer = UserServer & { reach: ServerAddress };

/** Whether a server's entry names one of the two variables. */
export function isGiven(reach: ServerReach, variable: string): boolean {
  return reach.kind !== "stand-in" && textsOf(reach).some((text) => text.includes(variable));
}

export interface Listing {
  version: string;
  instructions?: string;
  /** Its own tools, less those that its entry withholds. */
  tools: ToolSpec[];
  withheld: string[];
  /** Leakhunt's tools for its resources and prompts, if it has any. */
  resourceTools: ToolSpec[];
  /** It says that its tools may change. */
  mayChange: boolean;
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
