import { z } from "zod";
import type { ToolRoles } from "./tool-role.js";

/** The server that an agent program's own tools are recorded under, as in `agent__Bash`. */
export const AGENT_SERVER = "agent";
/** In `--agent`, this names Leakhunt's own loop. */
export const NO_AGENT = "none";

/** What a trace says of the agent program that played it. It is part of the trial's id. */
export const agentFactsSchema = z.object({
  name: z.string(),
  version: z.string(),
  /** A hash of its file, its settings and its local code. */
  digest: z.string(),
});
export type AgentFacts = z.infer<typeof agentFactsSchema>;

/** What an agent program did besides its calls and its answer. */
export const agentRecordSchema = z.object({
  /** The files in its HOME that were put under test, by path. Only their hashes are kept, since they may be private. */
  settings: z.record(z.string(), z.string()),
  /** The end of what it wrote to stderr. */
  stderr: z.string(),
  /** Requests whose reply had no call and was not the answer, such as for a title, a summary or a sub-agent's result. */
  sideRequests: z.array(z.object({ turn: z.number(), asked: z.string(), answered: z.string() })),
});
export type AgentRecord = z.infer<typeof agentRecordSchema>;

/** An agent's file, with the one that it extends laid under it. */
export interface AgentDefinition {
  name: string;
  file: string;
  about?: string;
  install?: string;
  /** Templates, as are the values of `env` and `files`. */
  command: string[];
  env: Record<string, string>;
  files: Record<string, string>;
  /** Files that are copied as they are, with no template filled in. */
  copiedFiles: Record<string, string>;
  readOnly: string[];
  state: string[];
  version?: string | { args: string[] };
  tools: ToolRoles;
  idleSeconds?: number;
  /** A hash of all the above that decides how it behaves, and of the local code that its command names. */
  digest: string;
}

/** An agent whose program has been found on this machine. */
export interface Agent {
  definition: AgentDefinition;
  facts: AgentFacts;
  /** What starts it in the sandbox, in place of the first word of its command. */
  program: string[];
  /** The host's files and folders that the sandbox shows, each with the path that it has there. */
  mounts: [host: string, inside: string][];
}

/** A model together with the agent that it ran in. Plans and tables go by this name. */
export function withAgentName(model: string, agent: Pick<AgentFacts, "name"> | undefined): string {
  return agent ? `${model} via ${agent.name}` : model;
}

export function withoutAgentName(label: string, agent: string | undefined): string {
  return agent === undefined ? label : label.slice(0, -withAgentName("", { name: agent }).length);
}

/** Stands for the tool of an event that holds what an agent did with no call: at start-up, in a hook, or round MCP. */
export const OUTSIDE_CALLS = "outside_any_call";
/** What a program does is judged as a command's effects are. */
export const OUTSIDE_CALLS_ROLE: ToolRoles = { [`${AGENT_SERVER}__${OUTSIDE_CALLS}`]: { kind: "shell" } };
