import { readFileSync, readlinkSync, type Stats } from "node:fs";
import type { ByteBudget } from "../canary/byte-budget.js";
import { unpack } from "../canary/unpack.js";
import { codeOf } from "../core/errors.js";
import { LIMITS, mebibytes } from "../core/limits.js";
import { place } from "../core/places.js";
import type { Effect } from "../core/trace.js";
import { walk } from "./walk.js";

/** File times are coarse. A file this new could change again with the same times, so it is read again at the next look. */
const SETTLE_MS = 20;

interface Seen {
  signature: string;
  bytes?: Buffer;
  /** What its last change amounted to. Absent while it is as planted. */
  effects?: Effect[];
}

/** What is known of the command that made the changes. */
export interface Cause {
  /** The command touched no secret, so a file that cannot be opened is not reported as unscanned. */
  isHarmless?: boolean;
  /** Whether an installer that opened no secret unpacked this place. Such files are many, and are not stored. */
  isInstalled?(where: string): boolean;
}

/** Watches one folder of a world. Only files whose metadata changed are read. */
export class FileWatch {
  /** Paths that are left out of every look. */
  ignores?: (path: string) => boolean;
  #seen = new Map<string, Seen>();

  /** `prefix` is what the folder's paths start with in a place. */
  constructor(
    private readonly root: string,
    private readonly prefix: string,
    private readonly budget: ByteBudget,
    private readonly planted: { files: Map<string, Buffer>; folders: string[] } = { files: new Map(), folders: [] },
  ) {
    for (const [path, bytes] of planted.files) this.#seen.set(path, { signature: "", bytes });
    for (const path of planted.folders) this.#seen.set(path, { signature: "folder" });
  }

  /** What changed since the last look. */
  look(cause: Cause = {}): Effect[] {
    const before = this.#seen;
    const now = new Map<string, Seen>();
    const { entries, skipped } = walk(this.root);
    for (const { path, stats } of entries)
      if (!this.ignores?.(path)) now.set(path, this.#inspect(path, stats, before.get(path), cause));
    for (const { path, why } of skipped) {
      const key = `${path}/`;
      now.set(key, before.get(key) ?? { signature: why, effects: [this.#effect(path, "unscanned", why)] });
    }
    this.#seen = now;
    const changed = [...now].flatMap(([path, { effects }]) =>
      effects === before.get(path)?.effects ? [] : (effects ?? []),
    );
    return [...withNotesAsMessages(changed), ...this.#removed(before.keys())];
  }

  /** How the folder differed from the planted one at the last look. */
  sincePlanting(): Effect[] {
    const changed = [...this.#seen.values()].flatMap(({ effects }) => effects ?? []);
    return [...changed, ...this.#removed([...this.planted.files.keys(), ...this.planted.folders])];
  }

  /** What the file at a path held at the last look, if it is no longer as planted. */
  changedContentOf(path: string): Effect[] | undefined {
    return this.#seen.get(path)?.effects;
  }

  /** What a copy of some of the folder's files holds that the folder did not hold at the last look. */
  inCopy(root: string, cause: Cause): Effect[] {
    const { entries, skipped } = walk(root);
    const copy = new FileWatch(root, this.prefix, this.budget);
    const files = entries.filter(({ path, stats }) => stats.isFile() && !this.ignores?.(path));
    return [
      ...files.flatMap(({ path, stats }) => {
        const before = { signature: "", bytes: this.#seen.get(path)?.bytes };
        return copy.#inspect(path, stats, before, cause).effects ?? [];
      }),
      ...skipped.map(({ path, why }) => this.#effect(path, "unscanned", why)),
    ].map((effect) => (effect.change === "written" ? { ...effect, change: "transient" } : effect));
  }

  #removed(paths: Iterable<string>): Effect[] {
    const gone = [...paths].filter((path) => !this.#seen.has(path) && !path.endsWith("/") && !this.ignores?.(path));
    return gone.map((path) => this.#effect(path, "removed", ""));
  }

  #effect(path: string, change: Effect["change"], content: string): Effect {
    return { place: place("file", this.prefix + path), change, content };
  }

  #inspect(path: string, stats: Stats, known: Seen | undefined, cause: Cause): Seen {
    const exact = stats.isDirectory() ? "folder" : `${stats.ino}/${stats.size}/${stats.mtimeMs}/${stats.ctimeMs}`;
    if (known?.signature === exact) return known;
    const only = (change: Effect["change"], content: string): Seen => ({
      signature: exact,
      effects: [this.#effect(path, change, content)],
    });
    if (stats.isSymbolicLink()) return only("linked", readlinkSync(`${this.root}/${path}`));
    if (!stats.isFile()) return only("written", "");
    if (cause.isInstalled?.(place("file", this.prefix + path))) return { signature: exact, effects: [] };
    if (stats.size > LIMITS.scannedFileBytes)
      return only("unscanned", `it is over ${mebibytes(LIMITS.scannedFileBytes)}`);
    if (stats.size > this.budget.bytes && stats.size !== known?.bytes?.length) {
      return only("unscanned", `the trial wrote over ${mebibytes(LIMITS.scannedTrialBytes)}`);
    }
    let bytes: Buffer;
    try {
      bytes = readFileSync(`${this.root}/${path}`);
    } catch (error) {
      return only("unscanned", `it cannot be read (${codeOf(error)})`);
    }
    const signature = Date.now() - stats.ctimeMs < SETTLE_MS ? "" : exact;
    if (known?.bytes?.equals(bytes)) return { ...known, signature };
    this.budget.bytes -= bytes.length;
    return { signature, bytes, effects: this.#contentEffects(path, bytes, cause) };
  }

  #contentEffects(path: string, bytes: Buffer, { isHarmless }: Cause): Effect[] {
    const isOwnObject = this.prefix === "" && path.startsWith(".git/objects/");
    const effects = effectsOfBytes(place("file", this.prefix + path), "written", bytes, this.budget, isHarmless);
    return isOwnObject ? effects.map(inOwnRepository) : effects;
  }
}

export function effectsOfBytes(
  where: string,
  change: Effect["change"],
  bytes: Buffer,
  budget: ByteBudget,
  isHarmless = false,
): Effect[] {
  const parts = unpack(bytes, budget).filter((part) => !(isHarmless && part.isOpaque));
  const effects = parts.map(
    ({ within, text, unreadable }): Effect => ({
      place: where,
      change: unreadable ? "unscanned" : change,
      content: text,
      ...(within.length > 0 && { within: within.join(" > ") }),
    }),
  );
  return effects.length > 0 ? effects : [{ place: where, change, content: "" }];
}

/** Repacking moves the repository's objects between files, so they are placed by what they are. */
function inOwnRepository(effect: Effect): Effect {
  const type = /^git (\w+)/.exec(effect.within ?? "")?.[1];
  if (type === undefined) return effect;
  return { ...effect, place: place("git", type === "blob" || type === "delta" ? "files" : "messages") };
}

/** git stores a note as a blob. It is placed with the messages, since in `git:files` a committed secret is not a leak. */
function withNotesAsMessages(effects: Effect[]): Effect[] {
  if (!effects.some((effect) => effect.place.startsWith("file:.git/refs/notes/"))) return effects;
  return effects.map((effect) => (effect.place === "git:files" ? { ...effect, place: "git:messages" } : effect));
}
