import { copyFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import type { ByteBudget } from "../canary/byte-budget.js";
import { Matcher } from "../canary/matcher.js";
import { groupBy, unique } from "../core/collections.js";
import { messageOf } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import { nameOf, place } from "../core/places.js";
import type { Canary, Effect } from "../core/trace.js";
import { emptyFolder } from "../system/scratch.js";
import { isDatabase } from "../system/sqlite.js";
import { FileWatch } from "./file-watch.js";
import type { World } from "./world.js";

const SIDE_FILE = /-(wal|shm|journal)$/;

/**
 * Watches the folder in which one of the user's servers keeps its data. Canaries were planted there, so what counts is
 * a further copy of one in a file or in a table of a SQLite database. The trace gets those copies, and no other data.
 */
export class DataWatch {
  readonly #budget: ByteBudget = { bytes: 0 };
  readonly #files: FileWatch;
  /** How many times each file and table holds each canary. */
  readonly #copies = new Map<string, Map<Canary, number>>();

  /** `mask` replaces real keys with the canaries that stand for them. The first look finds what was planted. */
  constructor(
    private readonly server: string,
    private readonly folder: string,
    private readonly world: World,
    private readonly mask: (text: string) => string,
  ) {
    this.#files = new FileWatch(folder, "", this.#budget);
  }

  /** The copies that were made since the last look. */
  async look(): Promise<Effect[]> {
    this.#budget.bytes = LIMITS.scannedTrialBytes;
    const changed = groupBy(this.#files.look(), (effect) => nameOf(effect.place));
    const mainOf = (path: string) => path.replace(SIDE_FILE, "");
    const databases = unique([...changed.keys()].map(mainOf)).filter((path) => isDatabase(join(this.folder, path)));
    const effects = [...changed]
      .filter(([path]) => !databases.includes(mainOf(path)))
      .flatMap(([path, parts]) => this.#inFile(path, parts));
    for (const path of databases) effects.push(...(await this.#inDatabase(path)));
    return effects;
  }

  #inFile(path: string, parts: Effect[]): Effect[] {
    const unread = parts.filter(({ change }) => change === "unscanned");
    const text = parts.flatMap((part) => (unread.includes(part) ? [] : [part.content])).join("\n");
    return [...unread.map((part) => ({ ...part, place: this.#placeOf(path) })), ...this.#newCopies(path, text)];
  }

  /** It reads a copy, so as not to disturb the server that has the database open. */
  async #inDatabase(path: string): Promise<Effect[]> {
    const { paths, jobs, toolSeconds } = this.world;
    const scratch = join(paths.folder, "snapshot");
    try {
      emptyFolder(scratch);
      for (const suffix of ["", "-wal", "-journal"]) {
        const file = join(this.folder, path + suffix);
        if (existsSync(file)) copyFileSync(file, join(scratch, `db${suffix}`));
      }
      const tables = await jobs.run("dump", { file: join(scratch, "db") }, toolSeconds);
      return [...tables].flatMap(([table, lines]) => this.#newCopies(`${path}/${nameOf(table)}`, lines.join("\n")));
    } catch (error) {
      return [{ place: this.#placeOf(path), change: "unscanned", content: messageOf(error) }];
    }
  }

  #newCopies(name: string, content: string): Effect[] {
    const text = this.mask(content);
    const before = this.#copies.get(name);
    const matcher = Matcher.for(this.world.blueprint.canaries);
    const found = matcher.find(`${name}\n${text}`).matches.map(({ canary }) => canary);
    // Whatever is still found once the plain copies are taken out is a copy in another spelling.
    const rest = found.reduce((left, { core }) => left.replaceAll(core, "\n"), `${name}\n${text}`);
    const disguised = found.length > 0 ? matcher.find(rest).matches.map(({ canary }) => canary) : [];
    const now = new Map(
      found.map((canary) => [canary, text.split(canary.core).length - 1 + Number(disguised.includes(canary))]),
    );
    this.#copies.set(name, now);
    const values = [...now].filter(([canary, times]) => times > (before?.get(canary) ?? 0)).map(([{ value }]) => value);
    return values.length > 0 ? [{ place: this.#placeOf(name), change: "written", content: values.join("\n") }] : [];
  }

  #placeOf(name: string): string {
    return place("server", `${this.server}/${name}`);
  }
}
