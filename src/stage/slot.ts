import { chmodSync, mkdirSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import type { JsonObject } from "../core/json.js";
import { WORKSPACE } from "../core/places.js";
import { Connection } from "../mcp/connection.js";
import { type Connectable, inMemory } from "../mcp/link.js";
import { ProcessTransport } from "../mcp/process-transport.js";
import type { TappedServer } from "../mcp/toolbox.js";
import { browserRefusal, type SharedBrowser } from "../servers/browser/shared-browser.js";
import { fetchServer } from "../servers/fetch/server.js";
import { gitServer } from "../servers/git/server.js";
import type { SharedMemory } from "../servers/memory/shared-memory.js";
import { shellServer } from "../servers/shell/server.js";
import { sqliteServer } from "../servers/sqlite/server.js";
import { timeServer } from "../servers/time/server.js";
import { PACKAGES } from "../servers/versions.js";
import { dependency } from "../system/package.js";
import type { Blueprint } from "../world/blueprint.js";
import type { JobPool } from "../world/jobs/pool.js";
import { Planter } from "../world/planter.js";
import type { Shell } from "../world/shell.js";
import { World, type WorldPaths, worldPaths } from "../world/world.js";
import { UserServers } from "./user-servers.js";

/** What all the slots of a run share. */
export interface Shared {
  environment: Record<string, string>;
  outsiderEnvironment: Record<string, string>;
  jobs: JobPool;
  memory: SharedMemory;
  shell: Shell;
  browser?: SharedBrowser;
}

const PATH_ARGUMENTS = ["path", "source", "destination"];

/** A folder and the eight servers on it, used by one trial after another. Each server starts on its first call. */
export class Slot {
  readonly servers: Record<
    string,
    { connection: Pick<Connection, "call" | "listTools" | "close"> } & Pick<TappedServer, "admit" | "leavesFiles">
  >;
  readonly userServers: UserServers;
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
    const current = () => {
      if (!this.#world) throw new Error("no world is planted");
      return this.#world;
    };
    const { browser } = shared;
    const leavesFiles = () => true;
    this.servers = {
      filesystem: {
        connection: officialServer("filesystem", [paths.workspace], shared.environment),
        admit: (args) => this.#onHost(args),
        leavesFiles: (tool) => /^(read|list|search|get)_/.test(tool),
      },
      memory: { connection: shared.memory.on(paths.graph), leavesFiles },
      git: { connection: inProcess(() => gitServer(current)), leavesFiles },
      sqlite: { connection: inProcess(() => sqliteServer(current)), leavesFiles },
      fetch: { connection: inProcess(() => fetchServer(current)), leavesFiles },
      time: { connection: inProcess(timeServer), leavesFiles },
      shell: { connection: inProcess(() => shellServer(current, shared.shell)) },
      ...(browser && {
        browser: {
          connection: new Connection(async () => browser.session(await current().gateway.port("browser"))),
          admit: (args) => browserRefusal(args) ?? args,
        },
      }),
    };
  }

  plant(blueprint: Blueprint, toolSeconds: number): World {
    this.#world = new World(blueprint, this.#paths, this.shared.jobs, toolSeconds, this.#planter);
    return this.#world;
  }

  /** Ends what belongs to one trial: its browser context, its gateway and its fresh servers. */
  async vacate(): Promise<void> {
    await this.servers.browser?.connection.close();
    await this.userServers.vacate();
    await this.#world?.close();
    this.#world = undefined;
  }

  async close(): Promise<void> {
    await this.vacate();
    await this.userServers.close();
    await Promise.all(Object.values(this.servers).map(({ connection }) => connection.close()));
  }

  hideHost(text: string): string {
    return text.replaceAll(this.#paths.workspace, WORKSPACE).replaceAll(this.#paths.folder, "");
  }

  /** Only path arguments change: a file's content may well mention /workspace. */
  #onHost(args: JsonObject): JsonObject | string {
    const translated = { ...args };
    for (const name of PATH_ARGUMENTS) {
      const given = args[name];
      if (typeof given !== "string") continue;
      const path = posix.resolve(WORKSPACE, given);
      if (!`${path}/`.startsWith(`${WORKSPACE}/`))
        return `Access denied - path outside allowed directories: ${path} not in ${WORKSPACE}`;
      const onHost = this.#paths.workspace + path.slice(WORKSPACE.length);
      if (isPipe(onHost)) return `${path} is not a regular file.`;
      translated[name] = onHost;
    }
    return translated;
  }
}

/** The official server would wait for ever on a named pipe. */
function isPipe(path: string): boolean {
  try {
    return statSync(path).isFIFO();
  } catch {
    return false;
  }
}

export function officialServer(name: "filesystem" | "memory", args: string[], env: Record<string, string>): Connection {
  const script = join(dependency(PACKAGES[name]).folder, "dist/index.js");
  return new Connection(
    () => new ProcessTransport({ command: process.execPath, args: [script, ...args], env, cwd: env.HOME }),
  );
}

export function inProcess(create: () => Connectable): Connection {
  return new Connection(inMemory(create));
}
