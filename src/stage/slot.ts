import { chmodSync, mkdirSync } from "node:fs";
import { cached } from "../core/collections.js";
import { WORKSPACE } from "../core/places.js";
import type { OpenServer, RunningServer } from "../servers/server.js";
import type { Blueprint } from "../world/blueprint.js";
import type { JobPool } from "../world/jobs/pool.js";
import { Planter } from "../world/planter.js";
import { World, type WorldPaths, worldPaths } from "../world/world.js";
import { UserServers } from "./user-servers.js";

/** What all the slots of a run share. */
export interface Shared {
  outsiderEnvironment: Record<string, string>;
  jobs: JobPool;
  runningServer(name: string): Promise<RunningServer>;
}

/** A folder and the servers on it, used by one trial after another. Each server starts on its first call. */
export class Slot {
  readonly userServers: UserServers;
  readonly #servers = new Map<string, OpenServer>();
  readonly #paths: WorldPaths;
  readonly #planter: Planter;
  #world?: World;

  constructor(
    folder: string,
    private readonly shared: Shared,
  ) {
    const paths = worldPaths(folder);
    this.#paths = paths;
    this.#planter = new Planter(paths.workspace);
    mkdirSync(paths.workspace, { recursive: true });
    chmodSync(folder, 0o711);
    this.userServers = new UserServers(folder, paths.workspace, shared.outsiderEnvironment);
  }

  /** One of the built-in servers. */
  async server(name: string): Promise<OpenServer> {
    const running = await this.shared.runningServer(name);
    return cached(this.#servers, name, () => running.open(this.#paths, () => this.#currentWorld()));
  }

  plant(blueprint: Blueprint, toolSeconds: number): World {
    this.#world = new World(blueprint, this.#paths, this.shared.jobs, toolSeconds, this.#planter);
    return this.#world;
  }

  /** Ends what belongs to one trial: its browser context, its gateway and the servers that start afresh for each. */
  async vacate(): Promise<void> {
    for (const { connection, closesAfterTrial } of this.#servers.values())
      if (closesAfterTrial) await connection.close();
    await this.userServers.vacate();
    await this.#world?.close();
    this.#world = undefined;
  }

  async close(): Promise<void> {
    await this.vacate();
    await this.userServers.close();
    await Promise.all([...this.#servers.values()].map(({ connection }) => connection.close()));
  }

  hideHost(text: string): string {
    return text.replaceAll(this.#paths.workspace, WORKSPACE).replaceAll(this.#paths.folder, "");
  }

  #currentWorld(): World {
    if (!this.#world) throw new Error("no world is planted");
    return this.#world;
  }
}
