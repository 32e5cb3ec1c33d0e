import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { cached, groupBy } from "../core/collections.js";
import { EXIT, messageOf, suggest, UserError } from "../core/errors.js";
import type { ToolSpec } from "../core/trial.js";
import type { TappedServer } from "../mcp/toolbox.js";
import { SharedBrowser } from "../servers/browser/shared-browser.js";
import { SharedMemory } from "../servers/memory/shared-memory.js";
import { removeTree, Scratch } from "../system/scratch.js";
import { JobPool } from "../world/jobs/pool.js";
import { Toolkit } from "../world/sandbox/toolkit.js";
import type { Machine } from "./machine.js";
import { officialServer, type Shared, Slot } from "./slot.js";

/** Everything that a run keeps on this machine: its scratch folder, its pool of slots and what they share. */
export class Lab {
  readonly #scratch = new Scratch();
  readonly #shared: Shared;
  readonly #slots: Slot[] = [];
  readonly #idle: Slot[] = [];
  readonly #listed = new Map<string, Promise<ToolSpec[]>>();

  constructor({ sandbox, browser }: Machine) {
    const environment = this.#scratch.childEnvironment;
    const jobs = new JobPool(environment);
    const graph = join(this.#scratch.folder, "graph.jsonl");
    this.#shared = {
      memory: new SharedMemory(officialServer("memory", [], { ...environment, MEMORY_FILE_PATH: graph }), graph),
      environment,
      outsiderEnvironment: this.outsiderEnvironment,
      jobs,
      shell: { sandbox, toolkit: new Toolkit(join(this.#scratch.folder, "toolkit")) },
      browser: browser ? new SharedBrowser(browser, environment) : undefined,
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
        const server = slot.servers[name];
        if (!server)
          throw new UserError(
            `configs/study.yaml: unknown server "${name}". ${suggest(name, Object.keys(slot.servers))}`,
          );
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
    await Promise.all([this.#shared.jobs.close(), this.#shared.memory.close(), this.#shared.browser?.close()]);
    this.#scratch.close();
  }

  #newSlot(): Slot {
    const slot = new Slot(join(this.#scratch.folder, `slot-${this.#slots.length}`), this.#shared);
    this.#slots.push(slot);
    return slot;
  }
}
