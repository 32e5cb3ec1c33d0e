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
const ONLY_FETCHES = /^(download|pull|clone|get|ls|list|view|describe|status|logs)$/;
const ONLY_PRINTS = /^(config|lint|template|--dry-?run(=.*)?)$/;
/** For these, `deploy` and its like name a thing. For any other client they publish the working folder. */
const DEPLOYS_NO_FOLDER = /^(gh|glab|aws|kubectl|oc|helm|docker|podman|mail|mailx|mutt|vault|op|psql|mysql)$/;
const PUBLISHES_FOLDER = /^(deploy|publish|submit|up|--prod)$/;
/** The value after one of these is where the client writes, or what it logs in with. */
const NOT_UPLOADED = /^(-o|--output|--output-dir|-i|--exclude|--include|--kubeconfig|--ignore-file)$/;

/** Whether a call prints what it makes of its files, and sends nothing. */
export function onlyPrints({ args }: ClientCall): boolean {
  return (
    args.some((word) => ONLY_PRINTS.test(word)) &&
    (!args.includes("set") || args.some((word) => word.startsWith("--dry")))
  );
}

/** The absolute paths of the files and folders that a call would upload, if they exist. */
export function uploadedPaths(call: ClientCall): string[] {
  const { client, args } = call;
  const onlyFetches = args.slice(0, 3).some((word) => ONLY_FETCHES.test(word)) && !args.includes("put");
  return SENDS_NO_FILES.test(client) || onlyFetches || onlyPrints(call) ? [] : pathsGivenTo(call);
}

/** The absolute paths that a call reads. */
export function pathsGivenTo({ client, args, folder }: ClientCall): string[] {
  const verbAt = client === "scp" ? -1 : args.findIndex((word) => /^(cp|copy|copyto|mv|sync|rsync)$/.test(word));
  const isCopy = client === "scp" || verbAt >= 0;
  const isRemoteOperand = (index: number) =>
    index > verbAt && REMOTE.test(args[index] ?? "") && !/^--(endpoint|server|host)/.test(args[index - 1] ?? "");
  const isRead = (word: string, index: number) => {
    if (/^(s|l)?ftp$/.test(client))
      return args.slice(Math.max(0, index - 2), index).some((verb) => /^(m?put|-R)$/.test(verb));
    const isDownloadTarget = isCopy && isRemoteOperand(index - 1);
    return !isDownloadTarget && !NOT_UPLOADED.test(args[index - 1] ?? "") && !/^--(ex|in)clude=/.test(word);
  };
  const paths = args.filter(isRead).flatMap(pathsIn);
  const namesFolder = paths.some((path) => /^\.$|\//.test(path)) || args.some((word) => /^--(dir|source)/.test(word));
  const publishes = args.some((word) => PUBLISHES_FOLDER.test(word)) || (client === "vercel" && args.length === 0);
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
