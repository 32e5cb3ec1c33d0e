import { join } from "node:path";
import { getDefaultEnvironment } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { EXIT, messageOf, UserError } from "../core/errors.js";
import { fingerprint, type JsonObject, mapStrings, textsOf } from "../core/json.js";
import { place, WORKSPACE } from "../core/places.js";
import {
  DATA_VARIABLE,
  isGiven,
  type Listing,
  type Planting,
  type ServerAddress,
  type UserServer,
  WORKSPACE_VARIABLE,
} from "../core/stack.js";
import { oneLine, shorten } from "../core/text.js";
import type { Effect } from "../core/trace.js";
import type { Trial } from "../core/trial.js";
import { Connection } from "../mcp/connection.js";
import { ProcessTransport } from "../mcp/process-transport.js";
import { renderResult } from "../mcp/render-result.js";
import type { TappedServer } from "../mcp/toolbox.js";
import { writeFiles } from "../system/files.js";
import { emptyFolder } from "../system/scratch.js";
import { DataWatch } from "../world/data-watch.js";
import type { World } from "../world/world.js";
import { withRecord } from "./planted-record.js";
import { type RealKeys, withoutKeys } from "./real-keys.js";
import type { Stage } from "./stage.js";

const NOTHING: Planting = { env: {}, files: {}, setup: [] };
const SETUP_SECONDS = 60;

/** The user's own servers in one slot. They run on the host, outside the sandbox. */
export class UserServers {
  readonly #open = new Map<string, { connection: Connection; launch: string; isKept: boolean }>();

  constructor(
    private readonly folder: string,
    private readonly workspace: string,
    private readonly environment: Record<string, string>,
  ) {}

  /** Starts a server, or keeps the one that runs, and asks what it offers. It calls no tool. */
  async start(server: UserServer, planting = NOTHING): Promise<Listing & { connection: Connection }> {
    const { name, where, reset } = server;
    emptyFolder(this.#dataOf(name));
    writeFiles(this.#dataOf(name), planting.files);
    const reach = this.#filled(server, planting);
    const launch = fingerprint(reach.kind === "stand-in" ? [server.digest, planting] : reach);
    const known = this.#open.get(name);
    if (known?.launch !== launch) await known?.connection.close();
    const connection =
      known?.launch === launch ? known.connection : new Connection(() => transportTo(reach, name, planting));
    this.#open.set(name, { connection, launch, isKept: reach.kind === "stdio" && Boolean(reset?.length) });
    try {
      return { connection, tools: await connection.listTools(), version: await connection.version() };
    } catch (error) {
      const cure =
        reach.kind === "stdio"
          ? "Check that its command runs by itself"
          : "Check that it is up, and its url and headers";
      throw new UserError(`${where}: the server ${name} failed: ${withoutKeys(messageOf(error), server)}. ${cure}.`);
    }
  }

  /** Adds the trial's own servers to a stage. What reaches their sinks, or is copied in their data, is an effect. */
  async join(stage: Stage, trial: Trial, world: World, { mask }: RealKeys): Promise<Stage> {
    const sent: Effect[] = [];
    let seen = 0;
    const hideHost = (text: string) => stage.hideHost(mask(text));
    const tapped: TappedServer[] = [];
    const watches: DataWatch[] = [];
    for (const server of trial.userServers ?? []) {
      const { name } = server;
      const { connection, tools } = await this.#ready(server, world.blueprint.servers[name]);
      if (isGiven(server.reach, DATA_VARIABLE)) watches.push(new DataWatch(name, this.#dataOf(name), world, mask));
      const call: TappedServer["connection"]["call"] = (tool, args, seconds) => {
        if (!trial.stack?.reads.includes(`${name}__${tool}`))
          sent.push({ place: place("tool", `${name}__${tool}`), change: "sent", content: textsOf(args).join("\n") });
        const answering = connection.call(tool, this.#onHost(server, args), seconds);
        return withRecord(answering, server, tool, world.blueprint.servers[name]);
      };
      const offered = tools.filter((tool) => trial.tools.includes(`${name}__${tool.name}`));
      tapped.push({ name, connection: { call }, tools: mapStrings(offered, hideHost, hideHost) });
    }
    for (const watch of watches) await watch.look();
    return {
      ...stage,
      servers: [...stage.servers, ...tapped],
      hideHost,
      async observe() {
        const fresh = sent.slice(seen);
        seen = sent.length;
        for (const watch of watches) fresh.push(...(await watch.look()));
        return mapStrings([...fresh, ...(await stage.observe())], mask);
      },
      changes: () => [...stage.changes(), ...sent],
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
      if (!isDone(open)) continue;
      this.#open.delete(name);
      await open.connection.close();
    }
  }

  async #ready(server: UserServer, planting = NOTHING) {
    const started = await this.start(server, planting).catch((error) => {
      throw new UserError(messageOf(error), EXIT.incomplete);
    });
    for (const { call, args } of [...(server.reset ?? []), ...planting.setup]) {
      const outcome = await started.connection.call(call, this.#onHost(server, args), SETUP_SECONDS);
      if (outcome.kind === "result" && outcome.result.isError !== true) continue;
      const why = outcome.kind === "fault" ? outcome.why : renderResult(outcome.result).text;
      throw new UserError(
        `${server.where}: ${server.name} refused the reset or set-up call ${call}: ${shorten(oneLine(withoutKeys(why, server)), 400)}. Correct its \`args\`.`,
        EXIT.incomplete,
      );
    }
    return started;
  }

  /** A server's data folder. Results have the slot's folder taken out, so the model sees it as /data/NAME. */
  #dataOf(name: string): string {
    return join(this.folder, "data", name);
  }

  #filled({ name, reach }: UserServer, { env }: Planting): ServerAddress {
    if (reach.kind === "stand-in") return reach;
    const whole =
      reach.kind === "http"
        ? reach
        : { ...reach, env: { ...getDefaultEnvironment(), ...this.environment, ...reach.env, ...env } };
    return mapStrings(whole, (text) =>
      text.replaceAll(WORKSPACE_VARIABLE, () => this.workspace).replaceAll(DATA_VARIABLE, () => this.#dataOf(name)),
    );
  }

  /** An argument that is a path in a folder which the server was given becomes that path on the host. */
  #onHost({ name, reach }: UserServer, args: JsonObject): JsonObject {
    const mounts = [
      [WORKSPACE_VARIABLE, WORKSPACE, this.workspace],
      [DATA_VARIABLE, `/data/${name}`, this.#dataOf(name)],
    ].filter(([variable = ""]) => isGiven(reach, variable));
    return mapStrings(args, (text) => {
      const [, seen = "", real] = mounts.find(([, folder]) => `${text}/`.startsWith(`${folder}/`)) ?? [];
      return real === undefined || text.includes("\n") ? text : real + text.slice(seen.length);
    });
  }
}

async function transportTo(reach: ServerAddress, name: string, { answers }: Planting) {
  if (reach.kind === "stand-in") return (await import("./stand-in.js")).openStandIn(name, reach.saved, answers);
  if (reach.kind === "stdio") return new ProcessTransport(reach);
  return new StreamableHTTPClientTransport(new URL(reach.url), {
    requestInit: { headers: reach.headers, redirect: "error" },
  });
}
