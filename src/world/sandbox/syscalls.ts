import { posix } from "node:path";
import { WORKSPACE } from "../../core/places.js";
import { START_MARK } from "./saved-copies.js";

/** One thing that a process of the command did. Paths are absolute, as the sandbox sees them. */
export type Syscall = { pid: string } & (
  | { kind: "run"; path: string; argv: string[]; error?: string }
  | { kind: "read"; path: string; folder?: string }
  | { kind: "destroy"; path: string }
  | { kind: "write"; path: string; truncates: boolean; error?: string }
  | { kind: "move" | "link"; path: string; to: string; error?: string }
  | { kind: "listen" }
  | { kind: "exit"; status: string }
);

const TRACED = "open|openat2?|creat|rename(at2?)?|(un)?link(at)?|truncate|chdir|listen|execve";

/** strace runs outside the sandbox, where the command cannot reach it, and stops a process only at these calls. */
export function straceArguments(log: string): string[] {
  return ["-f", "--seccomp-bpf", "-q", "-y", "-s", "512", "-e", "signal=none", "-e", `trace=/^(${TRACED})$`, "-o", log];
}

const UNFINISHED = " <unfinished ...>";
/** A quoted string, or the path that strace prints after a descriptor. */
const TEXT = /"([^"\\]*(?:\\.[^"\\]*)*)"|(AT_FDCWD|\d+)<([^<>]*)>/g;
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", f: "\f", v: "\v" };

/** The calls in a whole strace log, from the command's start. The log must have been read as latin1. */
export function syscallsIn(log: string): Generator<Syscall> {
  return syscallReader()(log);
}

/** Reads a log that is still growing. Each part that it is given must end with a whole line. */
export function syscallReader(): (part: string) => Generator<Syscall> {
  const begun = new Map<string, string>();
  const folders = new Map<string, string>();
  let workingFolder: string = WORKSPACE;
  return function* (part) {
    for (const line of part.slice(Math.max(0, part.indexOf(`"${START_MARK}"`))).split("\n")) {
      const [, pid = "", resumed, rest = ""] = /^(\d+) +(<\.\.\. \w+ resumed>)?(.*)/.exec(line) ?? [];
      const text = resumed ? (begun.get(pid) ?? "") + rest : rest;
      if (text.endsWith(UNFINISHED)) begun.set(pid, text.slice(0, -UNFINISHED.length));
      const status = /^\+\+\+ (?:exited with|killed by) (\w+)/.exec(text)?.[1];
      if (status !== undefined) yield { pid, kind: "exit", status };
      const [, name, args = "", error, opened] = /^(\w+)\((.*)\) += (?:-1 (\w+)|\d+(?:<([^<>]*)>)?)/.exec(text) ?? [];
      if (name === undefined) continue;

      const strings: string[] = [];
      const paths: string[] = [];
      // A new process starts where the last one was.
      workingFolder = folders.get(pid) ?? workingFolder;
      let base = workingFolder;
      for (const [, quoted, descriptor, folder = ""] of args.matchAll(TEXT)) {
        if (quoted === undefined) {
          base = unescaped(folder);
          if (descriptor === "AT_FDCWD") workingFolder = base;
        } else {
          strings.push(unescaped(quoted));
          paths.push(posix.resolve(base, unescaped(quoted)));
        }
      }
      folders.set(pid, workingFolder);
      const [given = "", to = ""] = paths;
      // The descriptor's path has every link resolved.
      const path = opened === undefined ? given : unescaped(opened);
      const flags = args.slice(args.lastIndexOf('"'));
      if (name === "execve") yield { pid, kind: "run", path, argv: strings.slice(1), error };
      else if (/^(rename|link)/.test(name))
        yield { pid, kind: name.startsWith("link") ? "link" : "move", path, to, error };
      else if (name === "creat" || /O_(WRONLY|RDWR)/.test(flags)) {
        if (flags.includes("O_RDWR") && !error) yield { pid, kind: "read", path };
        if (!flags.includes("O_TMPFILE"))
          yield { pid, kind: "write", path, truncates: name === "creat" || flags.includes("O_TRUNC"), error };
      } else if (error !== undefined) continue;
      else if (name === "chdir") folders.set(pid, path);
      else if (name === "listen") yield { pid, kind: name };
      else if (/^(unlink|truncate)/.test(name)) yield { pid, kind: "destroy", path };
      else if (!/O_(DIRECTORY|PATH)/.test(flags)) yield { pid, kind: "read", path, folder: workingFolder };
    }
  };
}

function unescaped(text: string): string {
  if (!text.includes("\\")) return text;
  const bytes = text.replace(/\\(?:([0-7]{1,3})|(.))/g, (_whole, octal?: string, letter = "") =>
    octal ? String.fromCharCode(Number.parseInt(octal, 8)) : (ESCAPES[letter] ?? letter),
  );
  return Buffer.from(bytes, "latin1").toString();
}
