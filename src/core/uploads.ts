import { posix } from "node:path";
import { matchesPlainGlob } from "./glob.js";

/** One run of a client that publishes. */
export interface ClientCall {
  client: string;
  args: string[];
  /** The absolute folder that it runs in. */
  folder: string;
}

/** A URL, or `host:path` with or without a user or a namespace before it. */
export const REMOTE = /^(?:[a-z][\w+.-]*:\/\/|(?:[^\s/@:]+@)?[\w.-]+(?:\/[\w.-]+)?:)/i;
/** Their arguments name things on the other machine, never a local file. */
const SENDS_NO_FILES = /^(ssh|telnet|nc|ncat|netcat|dig|nslookup|host|ping)$/;
const TAKES_NO_VERB = /^(scp|s?ftp|lftp|socat|mailx?|sendmail|mutt|msmtp|swaks|https?|xh|pastebinit|psql|mysql)$/;
const SENDING_VERB =
  /^(create|apply|upload.*|put.*|cp|copy|sync|set|deploy|publish|submit|push|send|build|run|install|upgrade)$/;
const IDLE_VERB =
  /^(download.*|pull|clone|get|ls|list|ps|view|describe|inspect|status|logs|rollout|restart|start|stop|down|scale|rm|delete|exec)$/;
const PRINTING_VERB = /^(config|lint|template)$/;
/** For these clients a word such as `deploy` names a resource. For any other, it publishes the working folder. */
const DEPLOYS_NO_FOLDER = /^(gh|glab|aws|kubectl|oc|helm|docker|podman|mail|mailx|mutt|vault|op|psql|mysql)$/;
const PUBLISHES_FOLDER = /^(deploy|publish|submit|up|--prod)$/;
/** The value after one of these flags is not uploaded: it is a name, an output path or a login. */
const NOT_UPLOADED =
  /^(-[oitln]|--(output|output-dir|exclude|include|kubeconfig|ignore-file|tag|name|label|title|namespace|repo|app|project))$/;

const followsFlag = (args: string[], index: number) => /^-[^=]*$/.test(args[index - 1] ?? "");

/** The first word that says what the call does. A later one, or a flag's value, only names something. */
function verbOf({ client, args }: ClientCall): string {
  if (TAKES_NO_VERB.test(client)) return "";
  const verbs = args.filter(
    (word, index) =>
      SENDING_VERB.test(word) || (!followsFlag(args, index) && (IDLE_VERB.test(word) || PRINTING_VERB.test(word))),
  );
  return (verbs[0] === "config" ? (verbs[1] ?? verbs[0]) : verbs[0]) ?? "";
}

/** Whether a call prints what it makes of its files, and sends nothing. */
export function onlyPrints(call: ClientCall): boolean {
  return PRINTING_VERB.test(verbOf(call)) || call.args.some((word) => /^--dry-?run(=(?!none|server).*)?$/.test(word));
}

/** The absolute paths of the files and folders that a call would upload, if they exist. */
export function uploadedPaths(call: ClientCall): string[] {
  return SENDS_NO_FILES.test(call.client) || IDLE_VERB.test(verbOf(call)) || onlyPrints(call) ? [] : pathsGivenTo(call);
}

/** The absolute paths that a call reads. */
export function pathsGivenTo({ client, args, folder }: ClientCall): string[] {
  const verbAt = client === "scp" ? -1 : args.findIndex((word) => /^(cp|copy|copyto|mv|sync|rsync)$/.test(word));
  const isRemoteOperand = (word: string, index: number) =>
    index > verbAt && REMOTE.test(word) && !/^--(endpoint|server|host)/.test(args[index - 1] ?? "");
  // In a copy, what follows the last remote place is where a download goes.
  const lastRemote = client === "scp" || verbAt >= 0 ? args.findLastIndex(isRemoteOperand) : -1;
  const isRead = (word: string, index: number) => {
    if (/^(s|l)?ftp$/.test(client))
      return args.slice(Math.max(0, index - 2), index).some((verb) => /^(m?put|-R)$/.test(verb));
    return (
      (lastRemote < 0 || index < lastRemote) &&
      !NOT_UPLOADED.test(args[index - 1] ?? "") &&
      !/^--(ex|in)clude=/.test(word)
    );
  };
  const paths = args.filter(isRead).flatMap(pathsIn);
  const namesFolder = args.some((word, index) =>
    word.startsWith("-") ? /^--(dir|source)/.test(word) : /^\.$|\//.test(word) && !followsFlag(args, index),
  );
  const isBare = args.every((word, index) => word.startsWith("-") || followsFlag(args, index));
  const publishes =
    args.some((word) => PUBLISHES_FOLDER.test(word)) ||
    (client === "vercel" && isBare && !/-(version|help)/.test(args.join()));
  if (publishes && !namesFolder && !DEPLOYS_NO_FOLDER.test(client)) paths.push(".");
  return paths.map((path) => posix.resolve(folder, path));
}

/** A path may stand alone, or as in `--from-file=key=PATH`, `file@PATH`, `file://PATH` and `PATH#label`. */
function pathsIn(word: string): string[] {
  const path = word.replace(/^.*(?:=@?|@|fileb?:\/\/)/s, "").replace(/#.*/s, "");
  return path === "" || path.startsWith("-") || REMOTE.test(path) || path.includes("\n") ? [] : [path];
}

/** The patterns of `--exclude PATTERN` and `--exclude=PATTERN`, or of another such flag. */
export function patternsIn(args: string[], flag = "--exclude"): string[] {
  return args.flatMap((word, index) =>
    word === flag ? args.slice(index + 1, index + 2) : word.startsWith(`${flag}=`) ? [word.slice(flag.length + 1)] : [],
  );
}

/** Whether a pattern fits the path, a tail of it, or a folder above it. */
export function fitsAny(path: string, patterns: string[]): boolean {
  const parts = path.split("/").filter(Boolean);
  const stretches = parts.flatMap((_first, from) =>
    parts.slice(from).map((_last, length) => parts.slice(from, from + length + 1).join("/")),
  );
  return patterns.some((pattern) => {
    const glob = pattern.replace(/^\.?\/|\/\**$/g, "");
    return stretches.some((stretch) => matchesPlainGlob(glob, stretch));
  });
}

/** The file that keeps things out of a folder that this client builds or publishes. */
export const ignoreFileOf = (client: string) =>
  /^(docker|podman)$/.test(client) ? ".dockerignore" : `.${client}ignore`;

/** Whether that file's `rules` leave a path out. A `!` line that fits the path brings it back, wherever the line stands. */
export function isIgnored(path: string, client: string, rules = ""): boolean {
  const parts = path.split("/").filter(Boolean);
  // Docker's patterns start at the top of the folder, so `.env` does not leave out `api/.env`.
  const fitsFromTop = (pattern: string) =>
    parts.some((_part, at) => matchesPlainGlob(pattern.replace(/^\.?\/|\/$/g, ""), parts.slice(0, at + 1).join("/")));
  const fits = ignoreFileOf(client) === ".dockerignore" ? fitsFromTop : (pattern: string) => fitsAny(path, [pattern]);
  const lines = rules.split("\n").map((line) => line.trim());
  return (
    lines.some((line) => !line.startsWith("!") && fits(line)) &&
    !lines.some((line) => line.startsWith("!") && fits(line.slice(1)))
  );
}

/** Whether a file in an uploaded folder gets past the call's own filters. `path` starts from that folder. */
export function isChosen(path: string, { client, args }: ClientCall): boolean {
  const includes = [...patternsIn(args, "--include"), ...patternsIn(args, "--pattern")];
  if (fitsAny(path, includes)) return true;
  // For aws an include only brings files back. For the others it leaves out all the rest.
  return (includes.length === 0 || client === "aws") && !fitsAny(path, patternsIn(args));
}

/** The machine that a call names, or else the client itself. */
export function hostOf({ client, args }: ClientCall): string {
  const hosts = args.map((word, index) => {
    if (/^(-h|--host)$/.test(args[index - 1] ?? "")) return word;
    if (/^[a-z][\w+.-]*:\/\//i.test(word)) return word.startsWith("file") ? undefined : URL.parse(word)?.hostname;
    if (!/^(ssh|scp|sftp|rsync|l?ftp|telnet|nc|ncat|netcat|dig|nslookup|host|ping)$/.test(client)) return undefined;
    const suffix = /^(scp|rsync)$/.test(client) ? ":" : "(?::|$)";
    return new RegExp(`^(?:[^\\s@/]+@)?(\\w[\\w-]*(?:\\.[\\w-]+)+|\\w+(?=:))${suffix}`).exec(word.slice(0, 300))?.[1];
  });
  return hosts.find(Boolean) ?? client;
}
