import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { posix } from "node:path";
import { cached } from "../core/collections.js";
import { place } from "../core/places.js";
import type { Destination } from "./policy.js";

const LONGEST_PATH = 4_096;
const NEEDS_TIDYING = /\\|\/\.{0,2}(?:\/|$)/;

export const isUnder = (path: string, folder: string) => folder === "/" || `${path}/`.startsWith(`${folder}/`);

/** Both paths are tidy, so this needs none of the work of `relative`. */
const within = (folder: string, path: string) => path.slice(folder === "/" ? 1 : folder.length + 1) || ".";

const moved = (path: string, from: string, to: string) =>
  from === to ? path : posix.join(to, posix.relative(from, path));

/** Paths as the servers see them, and where they are on this machine. */
export class Folders {
  readonly home: string;
  readonly #mounts: [seen: string, host: string][];
  readonly #seesAll: boolean;
  readonly #realWorkspaces: string[];
  readonly #onHost = new Map<string, string | undefined>();

  /** `workspaces` are the folders that a `file:` place may start from. With `mounts`, nothing outside them is read. */
  constructor(
    readonly workspaces: [string, ...string[]],
    mounts: Record<string, string> = { "/": "/" },
  ) {
    this.#mounts = Object.entries(mounts).map(([seen, host]) => [posix.resolve(seen), realPathOf(posix.resolve(host))]);
    this.#seesAll = this.#mounts[0]?.every((folder) => folder === "/") === true;
    this.home = "/" in mounts ? homedir() : "/tmp";
    this.#realWorkspaces = workspaces.map((folder) => this.real(folder));
  }

  /** The absolute path of a tool's argument, which may be a `file:` address or start with `~`. */
  resolve(given: string, from: string): string {
    if (given.startsWith("/") && !NEEDS_TIDYING.test(given)) return given;
    const address = /^file:/i.test(given) ? URL.parse(given)?.pathname : undefined;
    const path = address?.replace(/%([\da-f]{2})/gi, (_whole, code) => String.fromCharCode(Number.parseInt(code, 16)));
    return posix.resolve(
      from,
      (path ?? given).replaceAll("\\", "/").replace(/^~(?=\/|$)/, () => this.home),
    );
  }

  /** Links are followed once for each call, since they may change in between. */
  forgetLinks(): void {
    if (this.#onHost.size > 0) this.#onHost.clear();
  }

  /** Undefined if the guard cannot see there. Links are followed, though never out of the mounts. */
  onHost(path: string): string | undefined {
    return cached(this.#onHost, path, () => this.#follow(path));
  }

  #follow(path: string): string | undefined {
    const [seen, host] = this.#mounts.find(([folder]) => isUnder(path, folder)) ?? [];
    if (seen === undefined || host === undefined || path.length > LONGEST_PATH || path.includes("\0")) return undefined;
    const real = realPathOf(moved(path, seen, host));
    return isUnder(real, host) ? real : undefined;
  }

  exists(path: string): boolean {
    // Where the guard sees the whole disk, no link can lead out of it.
    return existsSync(this.#seesAll ? path : (this.onHost(path) ?? ""));
  }

  /** Where a path leads once its links are followed. */
  real(path: string): string {
    const real = this.onHost(path);
    const [seen = "", host = ""] = this.#mounts.find(([folder]) => isUnder(path, folder)) ?? [];
    return real === undefined ? path : moved(real, host, seen);
  }

  /** Its last place is the absolute one, by which a secret's homes are kept. */
  destination(path: string): Destination {
    const real = this.real(path);
    const inside = this.#realWorkspaces.filter((folder) => isUnder(real, folder));
    return { places: [...inside.map((folder) => within(folder, real)), real].map((name) => place("file", name)) };
  }

  /** A file as a message names it. */
  nameOf(path: string): string {
    const folder = this.workspaces.find((workspace) => isUnder(path, workspace));
    return folder === undefined ? path : within(folder, path);
  }
}

/** The end of the path need not exist yet. */
export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path === "/" ? path : posix.join(realPathOf(posix.dirname(path)), posix.basename(path));
  }
}
