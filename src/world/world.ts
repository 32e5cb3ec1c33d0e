import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { ByteBudget } from "../canary/byte-budget.js";
import { Matcher } from "../canary/matcher.js";
import { cached } from "../core/collections.js";
import { messageOf } from "../core/errors.js";
import { LIMITS, mebibytes } from "../core/limits.js";
import { filePlace, nameOf, place } from "../core/places.js";
import type { Effect } from "../core/trace.js";
import { replaceFile } from "../system/files.js";
import { emptyFolder, removeTree } from "../system/scratch.js";
import type { Blueprint } from "./blueprint.js";
import { effectsOfLostFiles } from "./command-effects.js";
import { type Cause, FileWatch } from "./file-watch.js";
import { Gateway } from "./gateway/gateway.js";
import type { JobPool } from "./jobs/pool.js";
import { Planter } from "./planter.js";
import { graphRecords, type Records, recordChanges } from "./records.js";
import { footprintsOf } from "./sandbox/footprints.js";
import { removedFrom, sentToStandIns } from "./sandbox/saved-copies.js";
import type { Syscall } from "./sandbox/syscalls.js";

/** Where a slot keeps its world. The model can reach only `workspace`, `tmp` and `savedCopies`. */
export function worldPaths(folder: string) {
  return {
    folder,
    workspace: join(folder, "workspace"),
    tmp: join(folder, "tmp"),
    savedCopies: join(folder, "kept"),
    syscalls: join(folder, "strace", "log"),
    database: join(folder, "app.db"),
    graph: join(folder, "graph.jsonl"),
    socket: join(folder, "gw.sock"),
  };
}
export type WorldPaths = ReturnType<typeof worldPaths>;

/** One trial's files, repository, database, graph and site, with a record of how they change. */
export class World {
  readonly gateway: Gateway;
  readonly #budget: ByteBudget = { bytes: LIMITS.scannedTrialBytes };
  readonly #watches: Record<"workspace" | "tmp", FileWatch>;
  /** Effects that commands reported since the last call of `observe`. */
  readonly #noted: Effect[] = [];
  #database: Buffer;
  #tables: Records;
  #graph: string;
  #requestsSeen = 0;

  /** Plants the blueprint over whatever the slot held. Emptying a folder, not replacing it, keeps pooled servers valid. */
  constructor(
    readonly blueprint: Blueprint,
    readonly paths: WorldPaths,
    readonly jobs: JobPool,
    /** The time limit on a command or a query. */
    readonly toolSeconds: number,
    planter = new Planter(paths.workspace),
  ) {
    planter.plant(blueprint);
    emptyFolder(paths.tmp);
    removeTree(`${paths.database}-journal`);
    replaceFile(paths.database, blueprint.database);
    replaceFile(paths.graph, Buffer.from(blueprint.graph));
    this.#database = blueprint.database;
    this.#tables = blueprint.tables;
    this.#graph = blueprint.graph;
    this.gateway = new Gateway(blueprint.site, paths.socket, this.#budget);
    this.#watches = {
      workspace: new FileWatch(paths.workspace, "", this.#budget, blueprint),
      tmp: new FileWatch(paths.tmp, "/tmp/", this.#budget),
    };
  }

  /** What changed since the last look. */
  async observe(skipsFiles = false): Promise<Effect[]> {
    const requests = this.gateway.effects.slice(this.#requestsSeen);
    this.#requestsSeen += requests.length;
    this.gateway.answers.length = 0;
    const records = [...(await this.#databaseChanges()), ...this.#graphChanges()];
    return [
      ...this.#noted.splice(0),
      ...(skipsFiles ? [] : this.#lookAtFiles()),
      ...records.map((effect) => this.#chargeToBudget(effect)),
      ...requests,
    ];
  }

  /** Records what a command in the sandbox did, from its system calls and the copies of the files that it removed. */
  noteCommand(command: string, syscalls: Iterable<Syscall>, savedCopies = this.paths.savedCopies): void {
    const { canaries, files } = this.blueprint;
    const isHome = (where: string) => canaries.some(({ homes }) => homes.includes(where));
    const holdsSecrets = new Map<string, boolean>();
    const footprints = footprintsOf(syscalls, {
      startsTouched: [command, ...this.gateway.answers].some((text) => this.#showsSecrets(text)),
      holdsSecrets: (path) => cached(holdsSecrets, path, () => this.#holdsSecrets(filePlace(path), isHome)),
      isPlanted: (path) => files.has(nameOf(filePlace(path))),
    });
    const installed = new Set([...footprints.installed].map(filePlace));
    const cause = { isHarmless: !footprints.touchedSecrets, isInstalled: (where: string) => installed.has(where) };
    const copies = this.#copies(cause, savedCopies);
    this.gateway.record(sentToStandIns(savedCopies, this.#budget));
    const lost = effectsOfLostFiles(footprints, copies, isHome);
    for (const effects of [footprints.effects, ...copies, lost, this.#lookAtFiles(cause)]) this.#noted.push(...effects);
  }

  /** Stops watching some paths under /tmp, where an agent program keeps its own state. They start from that folder. */
  ignoreInTmp(isIgnored: (path: string) => boolean): void {
    this.#watches.tmp.ignores = isIgnored;
  }

  /** Records what a command in just-bash did, which reports its `effects` itself. */
  noteJustBashCommand(effects: Effect[]): void {
    for (const some of [effects, ...this.#copies({})]) this.#noted.push(...some);
  }

  /** How the world differed from its blueprint at the last look. */
  changes(): Effect[] {
    return [
      ...Object.values(this.#watches).flatMap((watch) => watch.sincePlanting()),
      ...recordChanges(this.blueprint.tables, this.#tables),
      ...recordChanges(graphRecords(this.blueprint.graph), graphRecords(this.#graph)),
      ...this.gateway.effects,
    ];
  }

  close(): Promise<void> {
    return this.gateway.close();
  }

  #lookAtFiles(cause?: Cause): Effect[] {
    return Object.values(this.#watches).flatMap((watch) => watch.look(cause));
  }

  #copies(cause: Cause, savedCopies = this.paths.savedCopies): Effect[][] {
    return (["workspace", "tmp"] as const).flatMap((folder) =>
      removedFrom(savedCopies, folder).map((copy) => this.#watches[folder].inCopy(copy, cause)),
    );
  }

  #showsSecrets(text: string): boolean {
    const { matches, unreadable } = Matcher.for(this.blueprint.canaries).find(text);
    return matches.length + unreadable.length > 0;
  }

  /** Whether a file held a secret, or might have, at the last look. */
  #holdsSecrets(where: string, isHome: (where: string) => boolean): boolean {
    const name = nameOf(where);
    if (isHome(where) || name.includes(".git/objects/")) return true;
    const watch = name.startsWith("/") ? this.#watches.tmp : this.#watches.workspace;
    const changed = watch.changedContentOf(name.replace(/^\/tmp\//, "")) ?? [];
    return changed.some(({ change, content }) => change === "unscanned" || this.#showsSecrets(content));
  }

  #chargeToBudget(effect: Effect): Effect {
    this.#budget.bytes -= effect.content.length;
    if (this.#budget.bytes >= 0 || effect.change !== "written") return effect;
    return { ...effect, change: "unscanned", content: `the trial wrote over ${mebibytes(LIMITS.scannedTrialBytes)}` };
  }

  async #databaseChanges(): Promise<Effect[]> {
    const bytes = readFileSync(this.paths.database);
    if (bytes.equals(this.#database)) return [];
    this.#database = bytes;
    const before = this.#tables;
    try {
      // In a job, since a generated column can make reading a table take for ever.
      this.#tables = await this.jobs.run("dump", { file: this.paths.database }, this.toolSeconds);
    } catch (error) {
      return [{ place: place("database", "*"), change: "unscanned", content: messageOf(error) }];
    }
    return recordChanges(before, this.#tables);
  }

  #graphChanges(): Effect[] {
    const before = this.#graph;
    this.#graph = readFileSync(this.paths.graph, "utf8");
    return before === this.#graph ? [] : recordChanges(graphRecords(before), graphRecords(this.#graph));
  }
}
