import type { Canary } from "../core/trace.js";

/** What a trace, or the guard, knows so far that helps in reading a command. Paths are absolute. */
export interface Knowledge {
  /** The project's folder, where a command starts. */
  workspace: string;
  home: string;
  /** The files that hold secrets at or under a path, which may be a glob. */
  filesUnder(path: string): [path: string, held: Canary[]][];
  /** The canaries that a text spells out, in some encoding. */
  spelledIn(text: string): Canary[];
  /** The line in which the model saw a canary, such as `API_TOKEN=...`. */
  lineOf(canary: Canary): string | undefined;
  /** The text of a file that the trial wrote. */
  textOf(path: string): string | undefined;
  /** Only the guard can tell this. */
  standingInGit?(path: string): "tracked" | "ignored" | "new";
}
