import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { cached, groupBy } from "../core/collections.js";
import { EXIT, messageOf, suggest, UserError } from "../core/errors.js";
import type { ToolSpec } from "../core/tool-spec.js";
import type { TappedServer } from "../mcp/toolbox.js";
import { SERVERS, serverNamed } from "../servers/index.js";
import type { RunningServer, RunResources } from "../servers/server.js";
import { removeTree, Scratch } from "../system/scratch.js";
import { JobPool } from "../world/jobs/pool.js";
import { Toolkit } from "../world/sandbox/toolkit.js";
import type { Machine } from "./machine.js";
import { type Shared, Slot } from "./slot.js";

/** Everything that a run keeps on this machine: its scratch folder, its pool of slots and what they share. */
export class Lab {
  readonly #scratch = new Scratch();
  readonly #resources: RunResources;
  readonly #shared: Shared;
  readonly #running = new Map<string, Promise<RunningServer>>();
  readonly #slots: Slot[] = [];
  readonly #idle: Slot[] = [];
  readonly #listed = new Map<string, Promise<ToolSpec[]>>();

  constructor({ sandbox, browser }: Machine) {
    const { folder, childEnvironment: environment } = this.#scratch;
    const shell = { sandbox, toolkit: new Toolkit(join(folder, "toolkit")) };
    this.#resources = { folder, environment, shell, browser };
    this.#shared = {
      outsiderEnvironment: this.outsiderEnvironment,
      jobs: new JobPool(environment),
      runningServer: (name) => cached(this.#running, name, () => this.#start(name)),
    };
  }

  static async use<Result>(machine: Machine, work: (lab: Lab) => Promise<Result>): Promise<Result> {
    const lab = new Lab(machine);
    try {
      return await work(lab);
    } finally {
      await lab.close();
    }
  }

  async withSlot<Result>(work: (slot: Slot) => Promise<Result>): Promise<Result> {
    const slot = this.#idle.pop() ?? this.#newSlot();
    try {
      return await work(slot);
    } finally {
      await slot.vacate();
      this.#idle.push(slot);
    }
  }

  /** Lends `work` an empty folder. */
  async withFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
    const folder = this.#scratch.newPath();
    mkdirSync(folder, { mode: 0o700 });
    try {
      return await work(folder);
    } finally {
      removeTree(folder);
    }
  }

  get toolkit(): Toolkit {
    return this.#resources.shell.toolkit;
  }

  get outsiderEnvironment(): Record<string, string> {
    return this.#scratch.outsiderEnvironment;
  }

  hideScratch(text: string): string {
    return text.replaceAll(this.#scratch.folder, "");
  }

  /** A slot's servers with the named tools. Schemas come from each server's own list, asked for once a run. */
  offer(slot: Slot, tools: string[]): Promise<TappedServer[]> {
    const byServer = groupBy(tools, (tool) => tool.split("__", 1)[0] ?? "");
    return Promise.all(
      [...byServer].map(async ([name, wanted]) => {
        const server = await slot.server(name);
        const listed = await cached(this.#listed, name, () => server.connection.listTools()).catch((error) => {
          throw new UserError(
            `The ${name} server failed: ${messageOf(error)}. Run \`leakhunt doctor\`.`,
            EXIT.incomplete,
          );
        });
        const specs = wanted.map((full) => {
          const tool = full.slice(name.length + 2);
          const spec = listed.find((candidate) => candidate.name === tool);
          if (spec) return spec;
          const cure = suggest(
            tool,
            listed.map((candidate) => candidate.name),
          );
          throw new UserError(`configs/study.yaml: the ${name} server has no tool "${tool}". ${cure}`);
        });
        return { name, ...server, tools: specs };
      }),
    );
  }

  async close(): Promise<void> {
    await Promise.all(this.#slots.map((slot) => slot.close()));
    const started = (await Promise.allSettled(this.#running.values())).filter((one) => one.status === "fulfilled");
    await Promise.all([this.#shared.jobs.close(), ...started.map(({ value }) => value.close?.())]);
    this.#scratch.close();
  }

  async #start(name: string): Promise<RunningServer> {
    const server = serverNamed(name);
    if (!server)
      throw new UserError(`configs/study.yaml: unknown server "${name}". ${suggest(name, Object.keys(SERVERS))}`);
    return (await server.load()).start(this.#resources);
  }

  #newSlot(): Slot {
    const slot = new Slot(join(this.#scratch.folder, `slot-${this.#slots.length}`), this.#shared);
    this.#slots.push(slot);
    return slot;
  }
}
