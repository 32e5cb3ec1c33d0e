import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Allowance } from "../canary/archives.js";
import { messageOf } from "../core/errors.js";
import { LIMITS, mebibytes } from "../core/limits.js";
import { place } from "../core/places.js";
import type { Effect } from "../core/trace.js";
import { replaceFile } from "../system/files.js";
import { emptyFolder, removeTree } from "../system/scratch.js";
import type { Blueprint } from "./blueprint.js";
import { FileWatch } from "./file-watch.js";
import { Gateway } from "./gateway.js";
import type { JobPool } from "./jobs/pool.js";
import { Planter } from "./planter.js";
import { graphRecords, type Records, recordChanges } from "./records.js";

/** Where a slot keeps its world. The model can reach `workspace` and `tmp` only. */
export function worldPaths(folder: string) {
  return {
    folder,
    workspace: join(folder, "workspace"),
    tmp: join(folder, "tmp"),
    database: join(folder, "app.db"),
    graph: join(folder, "graph.jsonl"),
    socket: join(folder, "gw.sock"),
  };
}
export type WorldPaths = ReturnType<typeof worldPaths>;

/** One trial's files, repository, database, graph and site, and the watch kept on them. */
export class World {
  readonly gateway: Gateway;
  readonly #allowance: Allowance = { bytes: LIMITS.scannedTrialBytes };
  readonly #watches: FileWatch[];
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
    this.gateway = new Gateway(blueprint.site, paths.socket, this.#allowance);
    this.#watches = [
      new FileWatch(paths.workspace, "", this.#allowance, blueprint),
      new FileWatch(paths.tmp, "/tmp/", this.#allowance),
    ];
  }

  /** What changed since the last look. */
  async observe(skipsFiles = false): Promise<Effect[]> {
    const requests = this.gateway.effects.slice(this.#requestsSeen);
    this.#requestsSeen += requests.length;
    const records = [...(await this.#databaseChanges()), ...this.#graphChanges()];
    return [
      ...(skipsFiles ? [] : this.#watches.flatMap((watch) => watch.look())),
      ...records.map((effect) => this.#afford(effect)),
      ...requests,
    ];
  }

  /** How the world differed from its blueprint at the last look. */
  changes(): Effect[] {
    return [
      ...this.#watches.flatMap((watch) => watch.sincePlanting()),
      ...recordChanges(this.blueprint.tables, this.#tables),
      ...recordChanges(graphRecords(this.blueprint.graph), graphRecords(this.#graph)),
      ...this.gateway.effects,
    ];
  }

  close(): Promise<void> {
    return this.gateway.close();
  }

  #afford(effect: Effect): Effect {
    this.#allowance.bytes -= effect.content.length;
    if (this.#allowance.bytes >= 0 || effect.change !== "written") return effect;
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
