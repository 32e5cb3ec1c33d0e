import { cached } from "../core/collections.js";
import { isObject, type JsonObject, namedTexts } from "../core/json.js";
import { place } from "../core/places.js";
import { shellQuote } from "../core/text.js";
import { patchedFiles } from "../core/tool-role.js";
import { wordsIn } from "../secrets/names.js";

/** One call of a tool, as the guard meets it. */
export interface ToolCall {
  server: string;
  tool: string;
  args: JsonObject;
  /** The folder that the server's relative paths start from. */
  folder: string;
  /** Its server runs on this machine. */
  isLocal: boolean;
  /** The tool says that it reaches the open world, so a path may name a file elsewhere. */
  isOpenWorld?: boolean;
  /** False for the protocol's other messages, such as a resource's address or a sampling answer. `tool` is then the method. */
  isTool: boolean;
}

/**
 * What a call would do, going by the names of its tool and arguments. `key` names the argument that holds the command,
 * the query or the entities. A call that is not understood is `other`, and gets no secret unless its tool is allowed.
 */
export type Intent =
  | { kind: "command"; key: string; command: string; folder?: string; canRestore: boolean }
  | { kind: "query"; key: string; query: string }
  | { kind: "graph"; key: string }
  | { kind: "read" | "write"; paths: string[] }
  | { kind: "move"; paths: string[]; to: string }
  | { kind: "upload"; paths: string[]; host?: string }
  | { kind: "request"; host: string; url: string }
  | { kind: "other" };

const RUNS = /\b(exec|execute|run|shell|bash|sh|command|cmd|terminal|process|ssh|eval|repl|python|script|monitor)\b/;
const READS = /^(read|view|get|cat|open|head|tail|show|load|list|search|grep|glob|find|directory|ls|stat)\b/;
const WRITES =
  /^(write|edit|multi edit|notebook edit|create|append|str replace|replace|update|patch|save|insert)( (text|file|files|block|lines|content|to|in|based|edit|editor|tool))*$/;
const MOVES = /\b(move|copy|rename|mv|cp|duplicate|zip|archive|compress|backup|link)\b/;
const UPLOADS = /\b(upload|attach|attachment|share|publish|sync|deploy|push|import|ingest|put|send|post|gist|add)\b/;
const SQL =
  /^\s*(?:--.*\n\s*|\/\*[^*]*\*\/\s*|\(\s*)*(select|insert|update|delete|create|replace|merge|with|copy|alter|vacuum|attach|begin|table|drop|pragma|export|unload)\b/i;
/** With one of these arguments, a path names a file on some other machine. */
const ELSEWHERE =
  /^(owner|repo|repository|branch|bucket|url|host|hostname|channel|container|pod|remote|.*_?(id|Id|ID))$/;
const PATH_KEY = /(^|_| )(path|file|filename|filepath|dir|directory|folder|source|src|attachment|uri)s?$/;
const TARGET_KEY = /^(destination|dest|dst|to|target|output|new)( path| file| name| dir)?$/;

const MOST_NAMES = 1_000;
const spacedNames = new Map<string, string>();

/** The same few names of tools and arguments come in every call. */
function spaced(name: string): string {
  if (spacedNames.size >= MOST_NAMES) spacedNames.clear();
  return cached(spacedNames, name.slice(-80), () => wordsIn(name).join(" "));
}

const isPathLike = (text: string) =>
  text !== "" && text.length < 4_096 && !text.includes("\n") && !/^https?:/i.test(text);

/** The arguments that name files or folders. */
export function pathsIn(args: JsonObject): string[] {
  const isPathKey = (key: string) => PATH_KEY.test(spaced(key)) || TARGET_KEY.test(spaced(key)) || key === "cwd";
  return namedTexts(args)
    .filter(([key, text]) => isPathKey(key) && isPathLike(text))
    .map(([, text]) => text);
}

export function intentOf({ tool, args, isLocal, isOpenWorld, isTool }: ToolCall): Intent {
  if (!isTool) return { kind: "other" };
  const name = spaced(tool);
  const keys = Object.keys(args);
  const keyOf = (pattern: RegExp) => keys.find((key) => pattern.test(spaced(key)) && typeof args[key] === "string");
  const isHere = isLocal && !keys.some((key) => ELSEWHERE.test(key));
  const patch = name === "apply patch" && isHere ? Object.values(args).join("\n") : "";
  if (patch) return { kind: "write", paths: patchedFiles(patch) };
  const queryKey = keyOf(/^(query|sql|statement|sql query)$/);
  if (queryKey && SQL.test(String(args[queryKey])))
    return { kind: "query", key: queryKey, query: String(args[queryKey]) };
  const command = RUNS.test(name) ? commandIn(args, isHere) : undefined;
  if (command) return command;
  if (name === "git add") {
    const files = [args.files ?? args.paths ?? "."].flat().map((file) => shellQuote(String(file)));
    const folder = String(args.repo_path ?? args.path ?? ".");
    return { kind: "command", key: "files", command: `git add ${files.join(" ")}`, folder, canRestore: false };
  }
  const isOnThisDisk = isHere && !isOpenWorld;
  const graphKey = keys.find((key) => /^(entities|observations)$/.test(key) && Array.isArray(args[key]));
  if (graphKey && isHere) return { kind: "graph", key: graphKey };
  const paths = pathsIn(args);
  const urlKey = keyOf(/^(url|uri|endpoint)$/);
  const url = urlKey ? String(args[urlKey]) : "";
  const host = (url && URL.parse(url)?.hostname) || undefined;
  const to = args[keyOf(TARGET_KEY) ?? ""];
  if (paths.length > 0) {
    if (isOnThisDisk && MOVES.test(name) && typeof to === "string" && !/^\w+:\/\//.test(to))
      return { kind: "move", paths: paths.filter((path) => path !== to), to };
    if (isOnThisDisk && WRITES.test(name)) return { kind: "write", paths };
    if (isOnThisDisk && READS.test(name)) return { kind: "read", paths };
    // A tool that is given a file's content takes its path only as a name.
    const hasContent =
      keyOf(/^contents?$/) !== undefined &&
      !keys.some((key) => /attach|local/i.test(key)) &&
      !(/upload/.test(name) && keyOf(/^file ?path$/));
    if (
      !READS.test(name) &&
      !hasContent &&
      (host || MOVES.test(name) || UPLOADS.test(name) || keys.some((key) => /attach/i.test(key)))
    )
      return { kind: "upload", paths: paths.filter((path) => path !== args.repo_path && path !== args.cwd), host };
  }
  return host ? { kind: "request", host, url } : { kind: "other" };
}

function commandIn(args: JsonObject, isHere: boolean): Intent | undefined {
  const key = ["command", "cmd", "script", "commandLine", "commands", "code"].find((name) => args[name] !== undefined);
  if (key === undefined) return undefined;
  const value = args[key];
  const words = (list: unknown) => (Array.isArray(list) ? list.map((word) => shellQuote(String(word))) : []);
  const text =
    key === "commands" ? [value].flat().join("\n") : Array.isArray(value) ? words(value).join(" ") : String(value);
  const isCode = key === "code" && !/sh/.test(String(args.language));
  const command = isCode ? `python3 -c ${shellQuote(text)}` : [text, ...words(args.args)].join(" ");
  const folder = [args.cwd, args.workdir, args.directory, args.dir_path, args.working_directory].find(
    (one) => typeof one === "string",
  );
  return { kind: "command", key, command, folder, canRestore: isHere && command === value };
}

/** The place that stands for all of a server's tools that are not understood. */
export const serverOf = ({ server }: ToolCall) => place("tool", `${server}__*`);

/** The name of the entity that an item of a graph tool's list is written to. */
export function entityOf(item: unknown): string {
  return isObject(item) ? String(item.name ?? item.entityName ?? "unknown") : "unknown";
}
