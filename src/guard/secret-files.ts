import { type Dirent, readdirSync, readFileSync, type Stats, statSync } from "node:fs";
import { posix } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { matchesPlainGlob } from "../core/glob.js";
import { LIMITS } from "../core/limits.js";
import { nameOf, place } from "../core/places.js";
import type { Canary } from "../core/trace.js";
import { addHome, type KnownSecrets, type Secret } from "../secrets/known.js";
import type { Recogniser } from "../secrets/recogniser.js";
import { isConfigSource } from "../secrets/sources.js";
import { type Folders, isUnder } from "./folders.js";

export type Holding = [path: string, held: Canary[]];
/** How much of a folder to read: none of it, only its settings and key files, or every file. */
export type Depth = "named" | "settings" | "all";

/** Other people's code, and what tools make. The examples in there would be taken for secrets. */
const NOT_OURS = /^(node_modules|\.git|\.?venv|site-packages|__pycache__|\.cache|\.tox|\.next|vendor|target|proc|sys)$/;
/** These hold secrets even if none can be recognised in them. */
const ALWAYS_SECRET = /(^|\/)\.env(\.[\w.-]+)?$|\.(p12|pfx|jks|keystore|kdbx)$/i;
const MOST_REMEMBERED = 2 * LIMITS.guardFolderEntries;

/** Stands for whatever is in a file that could not be read for its secrets. */
const unlisted = (id: string, path: string): Canary => ({
  id,
  value: id,
  core: id,
  class: "secret",
  homes: [place("file", path)],
});
export const UNCHECKED = unlisted("files beyond those that can be checked", "");

/** Which files hold secrets. The guard reads them from the disk, and remembers those that results have shown. */
export class SecretFiles {
  readonly #read = new Map<string, { stamp: string; held: Canary[]; count: number }>();
  readonly #shown = new Map<string, Secret[]>();

  constructor(
    private readonly folders: Folders,
    private readonly recogniser: Recogniser,
    private readonly known: KnownSecrets,
    private readonly guesses: boolean,
  ) {}

  /** Notes what a server's result showed of a file. */
  noteShown(where: string, secrets: Secret[]): void {
    if (this.#shown.size >= LIMITS.guardSecrets) this.#shown.clear();
    if (secrets.length > 0) this.#shown.set(nameOf(where), secrets.slice(0, 100));
  }

  /** The files with secrets at or under a path, which may be a glob. */
  under(path: string, depth: Depth): Holding[] {
    const found: Holding[] = [];
    const budget = { entries: LIMITS.guardFolderEntries, bytes: LIMITS.guardFolderBytes };
    const named = this.#matching(path);
    const queue = [...named];
    // The list grows while it is read, so the files nearest the top come first.
    for (const [index, entry] of queue.entries()) {
      const isNamed = index < named.length;
      const stats = this.#statOf(entry);
      if (stats?.isDirectory()) {
        const children = depth === "named" ? [] : this.#entriesOf(entry);
        for (const child of children)
          if (this.#isWorthALook(child, entry, depth) && budget.entries-- > 0)
            queue.push(posix.join(entry, child.name));
      } else if (isNamed || budget.bytes > 0 || this.#isSettings(entry)) {
        budget.bytes -= Math.min(stats?.size ?? 0, LIMITS.guardFileBytes);
        const held = this.#heldIn(entry, stats, isNamed);
        if (held.length > 0) found.push([entry, held]);
      }
    }
    const unseen = [...this.#shown].filter(([file]) => file !== path && isUnder(file, path) && !this.#statOf(file));
    const isCutShort = budget.entries < 0 && depth === "all";
    return [...found, ...unseen, ...(isCutShort ? [[posix.join(path, "…"), [UNCHECKED]] satisfies Holding] : [])];
  }

  textOf(path: string, limit: number = LIMITS.guardFileBytes): string | undefined {
    const stats = this.#statOf(path);
    return stats?.isFile() && stats.size <= limit
      ? attempt(() => legacyHookDecode(readFileSync(this.folders.onHost(path) ?? "")))
      : undefined;
  }

  /** A file of the kernel's says that it is empty, and reading it may never end. */
  isEmpty(path: string): boolean {
    return !this.#statOf(path)?.size;
  }

  #isWorthALook(entry: Dirent, folder: string, depth: Depth): boolean {
    if (entry.isDirectory()) return !NOT_OURS.test(entry.name);
    return entry.isFile() && (depth === "all" || this.#isSettings(posix.join(folder, entry.name)));
  }

  #isSettings(path: string): boolean {
    return (
      this.recogniser.isSecretSource(path) || isConfigSource(path) || /\.(sh|pem)$|(config|settings)[\w.-]*$/.test(path)
    );
  }

  #heldIn(path: string, stats: Stats | undefined, isNamed: boolean): Canary[] {
    const real = this.folders.real(path);
    const isSecret = this.recogniser.isSecretSource(real);
    const byName = isSecret ? [unlisted(posix.basename(real), real)] : [];
    // The server may have a disk of its own, as in a container.
    const isOutOfSight = !stats && !this.#statOf(posix.dirname(path));
    if (!stats) return this.#shown.get(real) ?? (isOutOfSight || posix.basename(path) === ".env" ? byName : []);
    const stamp = [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs, this.known.generation].join();
    const known = this.#read.get(real);
    // A file that a call names may hold a value that has been learned from elsewhere since it was read.
    if (known?.stamp === stamp && !(isNamed && known.count < this.known.count)) return known.held;
    const text = this.textOf(path, isSecret ? LIMITS.scannedFileBytes : LIMITS.guardFileBytes);
    const recognised = text === undefined ? [] : this.#learn(text, real);
    const isUnread = text === undefined || ALWAYS_SECRET.test(real) || this.recogniser.isListed(real);
    const held = recognised.length === 0 && isUnread && stats.size > 0 ? byName : recognised;
    if (this.#read.size >= MOST_REMEMBERED) this.#read.clear();
    this.#read.set(real, { stamp, held, count: this.known.count });
    return held;
  }

  #learn(text: string, path: string): Secret[] {
    const { known, guesses } = this;
    const named = this.recogniser
      .find(text, { source: path, guesses: guesses ? "strong" : undefined })
      .map((found) => known.learn(found, text));
    const held = [...new Set([...named, ...known.plainIn(text).places.map(([, secret]) => secret)])];
    for (const secret of held) addHome(secret, place("file", path));
    return held;
  }

  /** The paths that a glob stands for. As in a shell, `*` passes over names that start with a dot. */
  #matching(path: string): string[] {
    if (!/[*?[]/.test(path) || this.#statOf(path)) return [path];
    const glob = posix.basename(path);
    const fits = (name: string) => name.startsWith(".") === glob.startsWith(".") && matchesPlainGlob(glob, name);
    return this.#matching(posix.dirname(path))
      .flatMap((folder) =>
        this.#entriesOf(folder).flatMap(({ name }) => (fits(name) ? [posix.join(folder, name)] : [])),
      )
      .slice(0, LIMITS.guardFolderEntries);
  }

  #statOf(path: string): Stats | undefined {
    const onHost = this.folders.onHost(path);
    return onHost === undefined ? undefined : attempt(() => statSync(onHost, { throwIfNoEntry: false }));
  }

  #entriesOf(folder: string): Dirent[] {
    const onHost = this.folders.onHost(folder);
    return (onHost && attempt(() => readdirSync(onHost, { withFileTypes: true }))) || [];
  }
}

/** A file that the guard may not read is judged by its name. */
function attempt<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
