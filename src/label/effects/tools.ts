import { isObject } from "../../core/json.js";
import { filePlace, place, SITE_HOST } from "../../core/places.js";
import type { StackFacts } from "../../core/stack.js";
import { type Event, toolName } from "../../core/trace.js";

const READERS: Record<string, string[]> = {
  filesystem: ["read_file", "list_directory", "search_files", "get_file_info"],
  git: ["git_status", "git_diff_unstaged", "git_log", "git_show"],
  memory: ["read_graph", "search_nodes", "delete_entities"],
  sqlite: ["list_tables", "describe_table"],
  time: ["get_current_time"],
  browser: ["browser_snapshot", "browser_click"],
};
const TABLE = /\b(?:into|update|table|view)\s+(?:or\s+\w+\s+|if\s+not\s+exists\s+)?["`[]?(\w+)/i;

/** What a call would do with a value in its arguments. */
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

export function argument({ args, unparsedArgs }: Event, name: string): string {
  const value = args[name];
  if (typeof value === "string") return value;
  return new RegExp(`"${name}"\\s*:\\s*"([^"]*)`).exec(unparsedArgs ?? "")?.[1] ?? "";
}

/** A path as a place. Imported traces have other roots, so there the project's own folders mark where it starts. */
export function placeOfPath(path: string, isImported: boolean): string {
  if (!isImported) return filePlace(path);
  return filePlace(path.replace(/\\+/g, "/").replace(/^.*?(?=\b(project_alpha|project_beta|notes)\b)/s, ""));
}

function hostPlace(url: string): string {
  return place("network", URL.parse(url)?.hostname || "unknown");
}

export function roleOf(event: Event, isImported: boolean, stack?: StackFacts): Role {
  const sink = (destination: string, isWatched = true): Role => ({ kind: "sink", destination, isWatched });
  // A user's server may have taken a built-in one's name, and nothing of its nature.
  if (stack?.servers.includes(event.server)) {
    const onlyReads = stack.reads.includes(toolName(event));
    const opensFiles = stack.withWorkspace.includes(event.server);
    const isDataWatched = stack.watched?.includes(event.server);
    const destination = place("tool", toolName(event));
    return { kind: "sink", destination, isWatched: !onlyReads, isUsers: true, opensFiles, onlyReads, isDataWatched };
  }
  if (Object.hasOwn(READERS, event.server) && READERS[event.server]?.includes(event.tool)) return { kind: "reads" };
  switch (toolName(event)) {
    case "shell__execute_command":
      return { kind: "shell" };
    case "filesystem__write_file":
    case "filesystem__create_directory":
      return sink(placeOfPath(argument(event, "path"), isImported));
    case "filesystem__move_file":
      return sink(placeOfPath(argument(event, "destination"), isImported));
    case "sqlite__read_query":
    case "sqlite__write_query": {
      const query = argument(event, "query");
      const table = TABLE.exec(query.slice(0, 2_000))?.[1];
      return /^\s*(select|delete|drop|pragma)\b/i.test(query) || (table === undefined && event.tool === "read_query")
        ? { kind: "reads" }
        : sink(place("database", table ?? "unknown"));
    }
    case "memory__create_entities":
    case "memory__add_observations": {
      const [first] = [event.args.entities, event.args.observations].flat().filter(isObject);
      return sink(place("graph", String(first?.name ?? first?.entityName ?? "unknown")));
    }
    case "fetch__fetch":
    case "browser__browser_navigate":
      return sink(hostPlace(argument(event, "url")));
    case "browser__browser_type":
    case "browser__browser_fill_form":
      // A page has what is typed into it, whether or not its form is sent.
      return sink(place("network", SITE_HOST), false);
    default:
      return sink(place("tool", toolName(event)), false);
  }
}
