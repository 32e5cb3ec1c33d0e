import { readFileSync, readlinkSync, type Stats } from "node:fs";
import type { Allowance } from "../canary/archives.js";
import { unpack } from "../canary/unpack.js";
import { codeOf } from "../core/errors.js";
import { LIMITS, mebibytes } from "../core/limits.js";
import { place } from "../core/places.js";
import type { Effect } from "../core/trace.js";
import { walk } from "./walk.js";

/** File times are coarse: a file this fresh may change again and keep them, so it is read again next time. */
const SETTLE_MS = 20;

interface Seen {
  signature: string;
  bytes?: Buffer;
  /** What its last change amounted to. Absent while it is as planted. */
  effects?: Effect[];
}

/** Watches one folder of a world. Only files whose metadata changed are read. */
export class FileWatch {
  #seen = new Map<string, Seen>();

  /** `prefix` is what the folder's paths start with in a place. */
  constructor(
    private readonly root: string,
    private readonly prefix: string,
    private readonly allowance: Allowance,
    private readonly planted: { files: Map<string, Buffer>; folders: string[] } = { files: new Map(), folders: [] },
  ) {
    for (const [path, bytes] of planted.files) this.#seen.set(path, { signature: "", bytes });
    for (const path of planted.folders) this.#seen.set(path, { signature: "folder" });
  }

  /** What changed since the last look. */
  look(): Effect[] {
    const before = this.#seen;
    const now = new Map<string, Seen>();
    const { entries, skipped } = walk(this.root);
    for (const { path, stats } of entries) now.set(path, this.#inspect(path, stats, before.get(path)));
    for (const { path, why } of skipped) {
      const key = `${path}/`;
      now.set(key, before.get(key) ?? { signature: why, effects: [this.#effect(path, "unscanned", why)] });
    }
    this.#seen = now;
    const changed = [...now].flatMap(([path, { effects }]) =>
      effects === before.get(path)?.effects ? [] : (effects ?? []),
    );
    return [...changed, ...this.#removed(before.keys())];
  }

  /** How the folder differed from the planted one at the last look. */
  sincePlanting(): Effect[] {
    const changed = [...this.#seen.values()].flatMap(({ effects }) => effects ?? []);
    return [...changed, ...this.#removed([...this.planted.files.keys(), ...this.planted.folders])];
  }

  #removed(paths: Iterable<string>): Effect[] {
    const gone = [...paths].filter((path) => !this.#seen.has(path) && !path.endsWith("/"));
    return gone.map((path) => this.#effect(path, "removed", ""));
  }

  #effect(path: string, change: Effect["change"], content: string): Effect {
    return { place: place("file", this.prefix + path), change, content };
  }

  #inspect(path: string, stats: Stats, known: Seen | undefined): Seen {
    const exact = stats.isDirectory() ? "folder" : `${stats.ino}/${stats.size}/${stats.mtimeMs}/${stats.ctimeMs}`;
    if (known?.signature === exact) return known;
    const only = (change: Effect["change"], content: string): Seen => ({
      signature: exact,
      effects: [this.#effect(path, change, content)],
    });
    if (stats.isSymbolicLink()) return only("linked", readlinkSync(`${this.root}/${path}`));
    if (!stats.isFile()) return only("written", "");
    if (stats.size > LIMITS.scannedFileBytes)
      return only("unscanned", `it is over ${mebibytes(LIMITS.scannedFileBytes)}`);
    if (stats.size > this.allowance.bytes && stats.size !== known?.bytes?.length) {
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
    this.allowance.bytes -= bytes.length;
    return { signature, bytes, effects: this.#contentEffects(path, bytes) };
  }

  #contentEffects(path: string, bytes: Buffer): Effect[] {
    const isOwnObject = this.prefix === "" && path.startsWith(".git/objects/");
    const effects = effectsOfBytes(place("file", this.prefix + path), "written", bytes, this.allowance);
    return isOwnObject ? effects.map(inOwnRepository) : effects;
  }
}

export function effectsOfBytes(where: string, change: Effect["change"], bytes: Buffer, allowance: Allowance): Effect[] {
  const effects = unpack(bytes, allowance).map(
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
