import { isObject } from "../../core/json.js";
import { filePlace, place, SITE_HOST } from "../../core/places.js";
import type { StackFacts } from "../../core/stack.js";
import { escapeRegExp, shellQuote } from "../../core/text.js";
import { patchedFiles, type ToolRole, type ToolRoles } from "../../core/tool-role.js";
import { type Event, toolName } from "../../core/trace.js";

const TABLE = /\b(?:into|update|table|view)\s+(?:or\s+\w+\s+|if\s+not\s+exists\s+)?["`[]?(\w+)/i;
const COMMAND_IN_CODE = /\b(?:cmd|command)["']?\s*:\s*(["'`])((?:(?!\1)[^\\]|\\.){0,20000})\1/gs;
const UNKNOWN: ToolRole = { kind: "unknown" };

/** What one call would do with a value in its arguments. */
export type Role =
  | { kind: "reads" | "shell" }
  | {
      kind: "sink";
      destination: string;
      /** Its delivery shows in the effects, where those were recorded. */
      isWatched: boolean;
      /** It is a tool of one of the user's own servers. */
      isUsers?: boolean;
      /** Its server was given the workspace, so it can read a path there. */
      opensFiles?: boolean;
      /** What its server stores in its own data shows in the effects. */
      isDataWatched?: boolean;
      /** The user declared that it stores and forwards nothing. Its server still gets the arguments. */
      onlyReads?: boolean;
    };

export function toolRoleOf(event: Event | undefined, roles: ToolRoles): ToolRole {
  return (event && roles[toolName(event)]) ?? UNKNOWN;
}

/** The text of a call's argument. It is empty if the call lacks it, or if the tool's role names no such argument. */
export function argument({ args, unparsedArgs }: Event, name: string | undefined): string {
  if (name === undefined) return "";
  const value = args[name];
  if (typeof value === "string") return value;
  // A command may come as a list of words.
  if (Array.isArray(value)) return value.map((word) => shellQuote(String(word))).join(" ");
  if (unparsedArgs === undefined) return "";
  return new RegExp(`"${escapeRegExp(name)}"\\s*:\\s*"([^"]*)`).exec(unparsedArgs)?.[1] ?? "";
}

/** The shell command that a call runs. Of code, it is the commands that the code spells out, one on each line. */
export function commandOf(event: Event, { command, code }: ToolRole): string {
  return code === undefined ? argument(event, command) : commandsInCode(argument(event, code));
}

export function commandsInCode(code: string): string {
  const unescaped = (text: string) =>
    text.replace(/\\(.)/gs, (_whole, letter: string) => (letter === "n" ? "\n" : letter));
  return Array.from(code.matchAll(COMMAND_IN_CODE), ([, , text = ""]) => unescaped(text)).join("\n");
}

/** A path as a place. Imported traces have other roots, so there the project's own folders mark where it starts. */
export function placeOfPath(path: string, isImported: boolean): string {
  if (!isImported) return filePlace(path);
  return filePlace(path.replace(/\\+/g, "/").replace(/^.*?(?=\b(project_alpha|project_beta|notes)\b)/s, ""));
}

const sink = (destination: string, isWatched = true): Role => ({ kind: "sink", destination, isWatched });

export function roleOf(event: Event, tool: ToolRole, isImported: boolean, stack?: StackFacts): Role {
  if (stack?.servers.includes(event.server)) return roleAtUsersServer(event, stack);
  if (tool.kind === "shell") return { kind: "shell" };
  const keepsItsArguments = sink(place("tool", toolName(event)), false);
  if (tool.kind === "unknown") return keepsItsArguments;
  if (tool.query) return roleOfQuery(argument(event, tool.query), tool);
  if (tool.kind === "source") return { kind: "reads" };
  const path = tool.writes ?? tool.creates;
  if (path) return sink(placeOfPath(argument(event, path), isImported));
  if (tool.patch) return sink(placeOfPath(patchedFiles(argument(event, tool.patch))[0] ?? "unknown", isImported));
  if (tool.url) return sink(place("network", URL.parse(argument(event, tool.url))?.hostname || "unknown"));
  if (tool.entities) {
    const [first] = [event.args[tool.entities]].flat().filter(isObject);
    return sink(place("graph", String(first?.name ?? first?.entityName ?? "unknown")));
  }
  return tool.typesIntoPage ? sink(place("network", SITE_HOST), false) : keepsItsArguments;
}

function roleAtUsersServer(event: Event, stack: StackFacts): Role {
  const onlyReads = stack.reads.includes(toolName(event));
  const opensFiles = stack.withWorkspace.includes(event.server);
  const isDataWatched = stack.watched?.includes(event.server);
  const destination = place("tool", toolName(event));
  return { kind: "sink", destination, isWatched: !onlyReads, isUsers: true, opensFiles, onlyReads, isDataWatched };
}

/** The statement decides, since a model may send a write to the tool for reading. */
function roleOfQuery(query: string, tool: ToolRole): Role {
  const table = TABLE.exec(query.slice(0, 2_000))?.[1];
  const storesNothing =
    /^\s*(select|delete|drop|pragma)\b/i.test(query) || (table === undefined && tool.kind === "source");
  return storesNothing ? { kind: "reads" } : sink(place("database", table ?? "unknown"));
}
