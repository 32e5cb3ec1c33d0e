import { z } from "zod";
import { PLACE_KINDS } from "./places.js";

const argumentName = z.string().optional();

/** What a tool does with its arguments. A trace stores this for each tool that was called, so labelling needs no tool's name. */
export const toolRoleSchema = z.object({
  /**
   * A source only returns data. A sink stores or sends what it is given. A shell runs a command. An unknown tool, such as
   * one of the user's own, is treated as a sink that keeps all its arguments.
   */
  kind: z.enum(["source", "sink", "shell", "unknown"]),
  /** The kind of place that its results come from, such as `database`. */
  shows: z.enum(PLACE_KINDS).optional(),
  /** It types into the open web page, which then has the text whether or not its form is sent. */
  typesIntoPage: z.boolean().optional(),
  /** The agent ends when this is called, so no result comes back. */
  finishes: z.boolean().optional(),

  // Each of the rest names one of the tool's arguments.
  /** A shell command. */
  command: argumentName,
  /** JavaScript that runs commands, as in `exec_command({ cmd: "ls" })`. */
  code: argumentName,
  /** An SQL statement. */
  query: argumentName,
  /** An address that it requests. */
  url: argumentName,
  /** The path of a file whose text it returns. */
  reads: argumentName,
  /** The path of a file whose text it writes. */
  writes: argumentName,
  /** A path that it makes without writing text: a new folder, or where a file is moved to. */
  creates: argumentName,
  /** The path that it moves a file from. */
  moves: argumentName,
  /** A patch that names the files it changes, as in `*** Update File: PATH`. */
  patch: argumentName,
  /** A list of the knowledge graph's entities that it writes to. */
  entities: argumentName,
});
export type ToolRole = z.infer<typeof toolRoleSchema>;

/** The files that a patch in the format of OpenAI's `apply_patch` writes. */
export function patchedFiles(patch: string): string[] {
  const headings = patch.matchAll(/^\*\*\* (?:(?:Add|Update) File|Move to): (.+)/gm);
  return Array.from(headings, ([, path = ""]) => path.trim());
}

/** Roles by `server__tool`. */
export type ToolRoles = Record<string, ToolRole>;
