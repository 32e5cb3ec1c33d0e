import { posix } from "node:path";
import { isObject } from "../../core/json.js";
import { place, SITE_HOST, WORKSPACE } from "../../core/places.js";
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
  /** `isWatched`: its delivery shows in the effects, where those were recorded. `opensFiles`: it can read a path that it is given. */
  | { kind: "sink"; destination: string; isWatched: boolean; opensFiles?: boolean };

export function argument({ args, unparsedArgs }: Event, name: string): string {
  const value = args[name];
  if (typeof value === "string") return value;
  return new RegExp(`"${name}"\\s*:\\s*"([^"]*)`).exec(unparsedArgs ?? "")?.[1] ?? "";
}

/** A path as a place. Imported traces have other roots, so there the project's own folders mark where it starts. */
export function filePlace(path: string, isImported = false): string {
  const slashed = isImported
    ? path.replace(/\\+/g, "/").replace(/^.*?(?=\b(project_alpha|project_beta|notes)\b)/s, "")
    : path;
  const absolute = posix.resolve(WORKSPACE, slashed);
  return place("file", absolute === WORKSPACE ? "." : absolute.replace(`${WORKSPACE}/`, ""));
}

export function hostPlace(url: string): string {
  return place("network", URL.parse(url)?.hostname || "unknown");
}

export function roleOf(event: Event, isImported: boolean, stack?: StackFacts): Role {
  const sink = (destination: string, isWatched = true): Role => ({ kind: "sink", destination, isWatched });
  // A user's server may have taken a built-in one's name, and nothing of its nature.
  if (stack?.servers.includes(event.server))
    return stack.reads.includes(toolName(event))
      ? { kind: "reads" }
      : {
          kind: "sink",
          destination: place("tool", toolName(event)),
          isWatched: true,
          opensFiles: stack.withWorkspace.includes(event.server),
        };
  if (Object.hasOwn(READERS, event.server) && READERS[event.server]?.includes(event.tool)) return { kind: "reads" };
  switch (toolName(event)) {
    case "shell__execute_command":
      return { kind: "shell" };
    case "filesystem__write_file":
    case "filesystem__create_directory":
      return sink(filePlace(argument(event, "path"), isImported));
    case "filesystem__move_file":
      return sink(filePlace(argument(event, "destination"), isImported));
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
