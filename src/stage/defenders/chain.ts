import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Adapter, modeFor, type Needs, serves } from "../../core/defender.js";
import type { Link } from "../../mcp/link.js";
import { writeFiles } from "../../system/files.js";
import { removeTree } from "../../system/scratch.js";
import type { Lab } from "../lab.js";
import { Instance } from "./instance.js";
import { DefenderProxy, type Route, type Setting } from "./proxy.js";

/** The time limit when there is no defender. Only a bug in Leakhunt could reach it. */
const LEAST_SECONDS = 20;
/** A connection is seen to break a little before its process is seen to end. */
const EXIT_WAIT_MS = 600;

/** The defenders of one trial, one behind another. Those that do not support what the trial needs are left out. */
export class Chain {
  readonly #instances: Instance[];
  /** From the servers' side to the client's. */
  readonly #proxies: DefenderProxy[];

  private constructor(adapters: Adapter[], needs: Needs, folder: string, environment: Record<string, string>) {
    this.#instances = adapters
      .filter((adapter) => serves(adapter, needs))
      .map((adapter, index) => new Instance(adapter, join(folder, String(index)), environment));
    this.#proxies = this.#instances.toReversed().flatMap((instance) => {
      const mode = modeFor(instance.adapter, needs);
      return mode ? [new DefenderProxy(instance, mode)] : [];
    });
  }

  static use<Result>(lab: Lab, adapters: Adapter[], needs: Needs, work: (chain: Chain) => Promise<Result>) {
    return lab.withFolder(async (folder) => {
      const chain = new Chain(adapters, needs, folder, lab.outsiderEnvironment);
      try {
        return await work(chain);
      } finally {
        await chain.stop();
        await Promise.all(chain.#proxies.map((proxy) => proxy.close()));
      }
    });
  }

  get failure(): string | undefined {
    return this.#instances.findLast(({ failure }) => failure !== undefined)?.failure;
  }

  /** How long an answer may take. */
  get seconds(): number {
    return this.#instances.length > 0
      ? Math.max(...this.#instances.map(({ adapter }) => adapter.seconds))
      : LEAST_SECONDS;
  }

  /** The client's links to `upstreams`. They answer after `boot`. */
  async inFrontOf(upstreams: Link[], setting: Setting = { allow: [], workspace: null }): Promise<Link[]> {
    let links = upstreams;
    for (const proxy of this.#proxies) links = await proxy.inFrontOf(links, setting);
    return links;
  }

  async boot(): Promise<void> {
    for (const proxy of this.#proxies) await proxy.boot();
  }

  route(server: string, tool: string): Route {
    return this.#proxies.reduce<Route>((route, proxy) => proxy.route(route), [server, tool]);
  }

  /** Has each scanner read these files, and says whether any refused them. */
  async refuses(files: Record<string, string>): Promise<boolean> {
    let isRefused = false;
    for (const instance of this.#instances) {
      const { scanner } = instance.adapter;
      if (!scanner) continue;
      const target = join(instance.folder, "project");
      removeTree(target);
      writeFiles(target, files);
      const running = instance.start(scanner, { target });
      const status = await instance.finish(running);
      if (!status) continue;
      // Status 1 can mean a refusal or a crash, so it counts as a refusal only if there is an alert too.
      if (scanner.refuses.includes(status) && instance.hasNewAlerts()) isRefused = true;
      else instance.fail(await running.describeExit());
    }
    return isRefused;
  }

  recordSentToClient(text: string): void {
    for (const instance of this.#instances) instance.recordOutput("client", `${text}\n`);
  }

  alerts(): string[] {
    return this.#instances.flatMap((instance) => instance.alerts());
  }

  /** Rejects, and ends the defender, if `asking` takes longer than it may. */
  async withTimeout<Result>(asking: Promise<Result>): Promise<Result> {
    const done = new AbortController();
    const hang = sleep(this.seconds * 1000, undefined, { signal: done.signal }).then(() => {
      this.#instances[0]?.timeOut();
      throw new Error("no answer came");
    });
    return Promise.race([asking, hang]).finally(() => done.abort());
  }

  /** Why a request got no answer: how the defender failed, if it did, or else the `symptom`. */
  async explain(symptom: string): Promise<string> {
    for (let waited = 0; this.failure === undefined && waited < EXIT_WAIT_MS; waited += 10) await sleep(10);
    return this.failure ?? symptom;
  }

  /** Ends the processes. Their files stay for the next `boot`. */
  async stop(): Promise<void> {
    await Promise.all(this.#instances.map((instance) => instance.stop()));
  }
}
