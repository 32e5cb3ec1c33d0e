import { posix } from "node:path";
import { filePlace, place } from "../../core/places.js";
import type { Effect } from "../../core/trace.js";
import { SAVED_COPIES } from "./saved-copies.js";
import type { Syscall } from "./syscalls.js";

/** What a command's system calls show that a look at its world afterwards does not. Paths are the sandbox's. */
export interface Footprints {
  /** Programs that were missing or failed, writes that failed, and ports that were listened on. */
  effects: Effect[];
  /** It opened a file that holds a secret, or had one in its text. */
  touchedSecrets: boolean;
  /** How many times it removed or wrote over each file that it had written, after touching a secret. */
  lost: Map<string, number>;
  /** Files that it wrote and then gave another name. */
  renamed: Set<string>;
  /** Files that pip unpacked, in a process that opened no secret. */
  installed: Set<string>;
}

export interface Surroundings {
  /** The command's own text holds a secret. */
  startsTouched: boolean;
  holdsSecrets(path: string): boolean;
  isPlanted(path: string): boolean;
}

const IN_WORLD = /^\/(workspace|tmp)\//;
/** Caches and other files that programs manage themselves. A secret in a repository ends up in its objects, which are scanned. */
const HOUSEKEEPING = /\/(\.git|__pycache__|\.npm|\.cache)\/|-(journal|wal|shm)$/;
const NOT_A_FILE = new RegExp(`^(/dev|/proc|/sys|${SAVED_COPIES})/(?!shm/)`);
/** They make a file and put nothing in it. */
const MAKES_EMPTY = /^(mktemp|touch|flock)$/;
const INTERPRETER = /^(python[\d.]*|node)$/;
/** configs/shell/hooks/sitecustomize.py tries to write here when a script's import fails. */
const MISSING_MODULES = "/missing-modules/";
const PIP = /\b(ensure)?pip\b/;

export function footprintsOf(syscalls: Iterable<Syscall>, world: Surroundings): Footprints {
  const found: Footprints = {
    effects: [],
    touchedSecrets: world.startsTouched,
    lost: new Map(),
    renamed: new Set(),
    installed: new Set(),
  };
  const written = new Set<string>();
  const commands = new Map<string, string[]>();
  const cleanInstallers = new Set<string>();
  const missing = new Map<string, Effect>();
  const failedWrites = new Map<string, string>();
  const programOf = (pid: string) => posix.basename(commands.get(pid)?.[0] ?? "");
  const touch = (pid: string, path: string) => {
    if (!IN_WORLD.test(path) || !world.holdsSecrets(path)) return;
    found.touchedSecrets = true;
    cleanInstallers.delete(pid);
  };
  const lose = (path: string) => {
    found.installed.delete(path);
    if (written.delete(path) && found.touchedSecrets) found.lost.set(path, (found.lost.get(path) ?? 0) + 1);
  };

  for (const call of syscalls) {
    const { pid } = call;
    switch (call.kind) {
      case "run": {
        // A program is looked for in each folder of the PATH in turn, so only the last try counts.
        missing.delete(pid);
        const content = call.argv.join(" ");
        if (call.error === "ENOENT")
          missing.set(pid, { place: place("tool", posix.basename(call.path)), change: "missing", content });
        else if (!call.error) commands.set(pid, [call.path, ...call.argv.slice(1)]);
        const isInstaller = !call.error && /^(python|pip)/.test(programOf(pid)) && PIP.test(content);
        if (isInstaller && !world.startsTouched) cleanInstallers.add(pid);
        break;
      }
      case "exit":
        if (call.status !== "0" && INTERPRETER.test(programOf(pid)))
          found.effects.push({ place: place("tool", programOf(pid)), change: "failed", content: call.status });
        break;
      case "listen":
        found.effects.push({
          place: place("network", "any"),
          change: "listened",
          content: commands.get(pid)?.join(" ") ?? "",
        });
        break;
      case "read":
        touch(pid, call.path);
        break;
      case "destroy":
        lose(call.path);
        break;
      case "write": {
        const { path, error } = call;
        if (HOUSEKEEPING.test(path) && !path.includes("/site-packages/")) break;
        if (path.startsWith(MISSING_MODULES)) {
          const content = `it has no module ${posix.basename(path)}`;
          found.effects.push({ place: place("tool", programOf(pid)), change: "failed", content });
          break;
        }
        if (error !== undefined) {
          if (error !== "EEXIST" && !NOT_A_FILE.test(path)) failedWrites.set(path, error);
          break;
        }
        failedWrites.delete(path);
        const isCheckout = programOf(pid) === "git" && world.isPlanted(path);
        if (!IN_WORLD.test(path) || isCheckout || MAKES_EMPTY.test(programOf(pid))) break;
        if (call.truncates) lose(path);
        found.installed.delete(path);
        (cleanInstallers.has(pid) ? found.installed : written).add(path);
        break;
      }
      default: {
        const { path, to, error, kind } = call;
        touch(pid, path);
        // Between /tmp and /workspace, `mv` goes on to copy the file, and that write is followed in its place.
        if (error === "EXDEV" && kind === "move" && written.delete(path)) found.renamed.add(path);
        if (error !== undefined) break;
        if (kind === "move" && IN_WORLD.test(path) && world.holdsSecrets(to)) found.renamed.add(path);
        lose(to);
        for (const files of [written, found.installed]) {
          const inside = files.has(path) ? [path] : [...files].filter((file) => file.startsWith(`${path}/`));
          for (const file of inside) {
            if (kind === "move") files.delete(file);
            if (!HOUSEKEEPING.test(to) || files === found.installed) files.add(to + file.slice(path.length));
            if (files === written) found.renamed.add(file);
          }
        }
      }
    }
  }
  const failed = [...failedWrites].map(
    ([path, error]): Effect => ({ place: filePlace(path), change: "failed", content: error }),
  );
  return { ...found, effects: [...found.effects, ...missing.values(), ...failed] };
}
