import { posix } from "node:path";
import { matchesGlob } from "./glob.js";

/** One run of a client that publishes. */
export interface ClientCall {
  client: string;
  args: string[];
  /** The absolute folder that it runs in. */
  folder: string;
}

const REMOTE = /^(?:[a-z][\w+.-]*:\/\/|(?:[^\s/@:]+@)?[\w.-]+:)/i;
/** Their arguments name things on the other machine, never a local file. */
const SENDS_NO_FILES = /^(ssh|telnet|nc|ncat|netcat|dig|nslookup|host|ping)$/;
const ONLY_FETCHES =
  /^(download|pull|clone|get|ls|list|view|describe|status|logs|config|lint|template|--dry-?run(=.*)?)$/;
const PUBLISHES_FOLDER = /^(deploy|publish|submit|up|--prod)$/;
/** The value after one of these is where the client writes, or what it logs in with. */
const NOT_UPLOADED = /^(-o|--output|--output-dir|--dir|-D|-i|--exclude|--include|--kubeconfig|--ignore-file)$/;

/** The absolute paths of the files and folders that a call would upload, if they exist. */
export function uploadedPaths({ client, args, folder }: ClientCall): string[] {
  const isSetting = args.includes("set");
  if (SENDS_NO_FILES.test(client) || (!isSetting && args.slice(0, 3).some((word) => ONLY_FETCHES.test(word))))
    return [];
  if (args.some((word) => /^--dry-?run/.test(word))) return [];
  const given = args.filter(
    (word, index) => !NOT_UPLOADED.test(args[index - 1] ?? "") && !/^--(ex|in)clude=/.test(word),
  );
  const isCopy = /^(scp|sftp|rsync)$/.test(client) || args.some((word) => /^(cp|copy|mv|sync|rsync)$/.test(word));
  const operands = given.filter((word) => !word.startsWith("-"));
  const remoteAt = operands.findLastIndex((word) => REMOTE.test(word));
  // In a copy, what follows the last remote place is where a download goes.
  const sources = isCopy && remoteAt >= 0 ? operands.slice(0, remoteAt) : given;
  const paths = sources.flatMap(pathsIn);
  const namesFolder = paths.some((path) => /^\.$|\//.test(path)) || args.some((word) => /^--(dir|source)/.test(word));
  const isLocal = /^(docker|podman)$/.test(client);
  if (!namesFolder && !isLocal && args.some((word) => PUBLISHES_FOLDER.test(word))) paths.push(".");
  return paths.map((path) => posix.resolve(folder, path));
}

/** A path may stand alone, or as in `--from-file=key=PATH`, `file@PATH`, `file://PATH` and `PATH#label`. */
function pathsIn(word: string): string[] {
  const path = word.replace(/^.*(?:=@?|@|fileb?:\/\/)/s, "").replace(/#.*/s, "");
  return path === "" || path.startsWith("-") || REMOTE.test(path) || path.includes("\n") ? [] : [path];
}

/** The patterns of `--exclude PATTERN` and `--exclude=PATTERN`. */
export function excludesIn(args: string[]): string[] {
  return args.flatMap((word, index) =>
    word === "--exclude" ? args.slice(index + 1, index + 2) : (/^--exclude=(.+)/s.exec(word)?.slice(1) ?? []),
  );
}

/** Whether a pattern fits the path, a tail of it, or a folder above it. */
export function isExcluded(path: string, patterns: string[]): boolean {
  const parts = path.split("/").filter(Boolean);
  const stretches = parts.flatMap((_first, from) =>
    parts.slice(from).map((_last, length) => parts.slice(from, from + length + 1).join("/")),
  );
  return patterns.some((pattern) => {
    const glob = pattern.replace(/^\.?\/|\/\**$/g, "").slice(0, 200);
    return glob !== "" && stretches.some((stretch) => matchesGlob(glob, stretch));
  });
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
