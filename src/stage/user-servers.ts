import { join } from "node:path";
import { unique } from "../core/collections.js";
import { EXIT, messageOf, UserError } from "../core/errors.js";
import { fingerprint, type JsonObject, mapStrings } from "../core/json.js";
import { WORKSPACE } from "../core/places.js";
import {
  DATA_VARIABLE,
  isGiven,
  type Listing,
  type Planting,
  type ServerReach,
  type UserServer,
  WORKSPACE_VARIABLE,
} from "../core/stack.js";
import { oneLine, shorten } from "../core/text.js";
import type { Trial } from "../core/trial.js";
import type { Connection } from "../mcp/connection.js";
import { renderResult } from "../mcp/render-result.js";
import { factsOf } from "../mcp/server-fault.js";
import { writeFiles } from "../system/files.js";
import { emptyFolder } from "../system/scratch.js";
import { DataWatch } from "../world/data-watch.js";
import type { World } from "../world/world.js";
import { type RealKeys, withoutKeys } from "./real-keys.js";
import type { Stage } from "./stage.js";
import { UserConnection } from "./user-connection.js";
import { type TrialNotes, UserServerTap } from "./user-server-tap.js";

const NOTHING: Planting = { env: {}, files: {}, setup: [] };
const SETUP_SECONDS = 60;

/** The user's own servers in one slot. They run on the host, outside the sandbox. */
export class UserServers {
  readonly #open = new Map<string, { client: UserConnection; launch: string; isKept: boolean }>();

  constructor(
    private readonly folder: string,
    private readonly workspace: string,
    private readonly environment: Record<string, string>,
  ) {}

  /** Starts a server, or keeps the one that runs, and asks what it offers. It calls no tool. */
  async start(server: UserServer, planting = NOTHING): Promise<Listing & { connection: Connection }> {
    const { name, reset } = server;
    emptyFolder(this.#dataOf(name));
    writeFiles(this.#dataOf(name), planting.files);
    const reach = this.#filled(server, planting);
    const launch = fingerprint(reach.kind === "stand-in" ? [server.digest, reach.answers] : reach);
    const known = this.#open.get(name);
    if (known?.launch !== launch) await known?.client.close();
    const folders = {
      workspace: this.workspace,
      data: isGiven(server.reach, DATA_VARIABLE) ? this.#dataOf(name) : undefined,
    };
    const client = known?.launch === launch ? known.client : new UserConnection(name, reach, folders);
    this.#open.set(name, { client, launch, isKept: reach.kind === "stdio" && Boolean(reset?.length) });
    return this.#list(server);
  }

  /** Adds the trial's own servers to a stage. What reaches their sinks, or is copied in their data, is an effect. */
  async join(stage: Stage, trial: Trial, world: World, { mask }: RealKeys): Promise<Stage> {
    const hideHost = (text: string) => stage.hideHost(mask(text));
    const reads = new Set(trial.stack?.reads);
    const notes: TrialNotes = { effects: [], questions: [], warnings: new Set(), reads, hideHost };
    let seen = 0;
    const taps: UserServerTap[] = [];
    const watches: DataWatch[] = [];
    for (const server of trial.userServers ?? []) {
      const { name } = server;
      const planting = world.blueprint.servers[name];
      const listing = await this.#ready(server, planting);
      if (isGiven(server.reach, DATA_VARIABLE)) watches.push(new DataWatch(name, this.#dataOf(name), world, mask));
      const placement = {
        onHost: (args: JsonObject) => this.#onHost(server, args),
        hasWorkspace: () => this.#hasWorkspace(server),
        answers: server.reach.kind === "stand-in" ? undefined : planting?.answers,
        holdsCanaries: planting !== undefined,
        wasSetUp: Boolean(planting?.setup.length),
      };
      taps.push(new UserServerTap(server, this.#clientOf(server), listing, notes, placement));
    }
    for (const watch of watches) await watch.look();
    return {
      ...stage,
      servers: [...stage.servers, ...taps],
      hideHost,
      async observe() {
        for (const tap of taps) await tap.settled();
        const fresh = notes.effects.slice(seen);
        seen = notes.effects.length;
        for (const watch of watches) fresh.push(...(await watch.look()));
        return mapStrings([...fresh, ...(await stage.observe())], mask);
      },
      changes: () => [...stage.changes(), ...notes.effects.filter(({ change }) => change === "sent")],
      sampleWith(sampler) {
        notes.sampler = sampler;
      },
      learned() {
        const { stack } = trial;
        const rooted = taps.filter(({ placement }) => placement.hasWorkspace()).map(({ name }) => name);
        return {
          stack: stack && {
            ...stack,
            reads: [...stack.reads, ...[...reads].filter((tool) => !stack.reads.includes(tool))],
            withWorkspace: unique([...stack.withWorkspace, ...rooted]),
          },
          questions: notes.questions.length > 0 ? notes.questions : undefined,
          warnings: [...notes.warnings],
        };
      },
    };
  }

  /** Ends those that start fresh for each trial. */
  vacate(): Promise<void> {
    return this.#close(({ isKept }) => !isKept);
  }

  close(): Promise<void> {
    return this.#close(() => true);
  }

  async #close(isDone: (open: { isKept: boolean }) => boolean): Promise<void> {
    for (const [name, open] of this.#open) {
      open.client.forget();
      if (!isDone(open)) continue;
      this.#open.delete(name);
      await open.client.close();
    }
  }

  #clientOf({ name }: UserServer): UserConnection {
    return this.#open.get(name)?.client as UserConnection;
  }

  async #list(server: UserServer): Promise<Listing & { connection: Connection }> {
    const client = this.#clientOf(server);
    try {
      return { ...(await client.list(server)), connection: client.connection };
    } catch (error) {
      const { name, where, reach } = server;
      const usual =
        reach.kind === "stdio"
          ? "Check that its command runs by itself"
          : "Check that it is up, and its url and headers";
      const why = withoutKeys(`${messageOf(error)}. ${factsOf(error).cure ?? usual}`, server);
      throw new UserError(`${where}: the server ${name} failed: ${why}.`);
    }
  }

  async #ready(server: UserServer, planting = NOTHING) {
    const incomplete = (error: unknown) => {
      throw new UserError(messageOf(error), EXIT.incomplete);
    };
    const started = await this.start(server, planting).catch(incomplete);
    for (const { call, args } of [...(server.reset ?? []), ...planting.setup]) {
      const outcome = await started.connection.call(call, this.#onHost(server, args), SETUP_SECONDS);
      if (outcome.kind === "result" && outcome.result.isError !== true) continue;
      const why = outcome.kind === "fault" ? outcome.why : renderResult(outcome.result).text;
      throw new UserError(
        `${server.where}: ${server.name} refused the reset or set-up call ${call}: ${shorten(oneLine(withoutKeys(why, server)), 400)}. Correct its \`args\`.`,
        EXIT.incomplete,
      );
    }
    if (server.reset === undefined && planting.setup.length === 0) return started;
    // Those calls may have given it more tools or resources.
    this.#clientOf(server).forget();
    return this.#list(server).catch(incomplete);
  }

  /** A server's data folder. Results have the slot's folder taken out, so the model sees it as /data/NAME. */
  #dataOf(name: string): string {
    return join(this.folder, "data", name);
  }

  #filled({ name, reach }: UserServer, { env, answers }: Planting): ServerReach {
    if (reach.kind === "stand-in") return { ...reach, answers };
    const whole = reach.kind === "http" ? reach : { ...reach, env: { ...this.environment, ...reach.env, ...env } };
    return mapStrings(whole, (text) =>
      text.replaceAll(WORKSPACE_VARIABLE, () => this.workspace).replaceAll(DATA_VARIABLE, () => this.#dataOf(name)),
    );
  }

  /** A server that has asked for the roots knows where the workspace is, too. */
  #hasWorkspace(server: UserServer): boolean {
    return isGiven(server.reach, WORKSPACE_VARIABLE) || this.#clientOf(server).hasAskedForRoots;
  }

  /** An argument that is a path or a file URL, in a folder which the server was given, becomes that on the host. */
  #onHost(server: UserServer, args: JsonObject): JsonObject {
    const { name, reach } = server;
    const mounts = [
      ...(this.#hasWorkspace(server) ? [[WORKSPACE, this.workspace]] : []),
      ...(isGiven(reach, DATA_VARIABLE) ? [[`/data/${name}`, this.#dataOf(name)]] : []),
    ].flatMap((mount) => [mount, mount.map((folder) => `file://${folder}`)]);
    return mapStrings(args, (text) => {
      const [seen = "", real] = mounts.find(([folder]) => `${text}/`.startsWith(`${folder}/`)) ?? [];
      return real === undefined || text.includes("\n") ? text : real + text.slice(seen.length);
    });
  }
}
