import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { ProxyMode } from "../../core/defender.js";
import type { JsonObject } from "../../core/json.js";
import { exposeOnHttp, unverifiedLink } from "../../mcp/http.js";
import type { Link } from "../../mcp/link.js";
import { ProcessTransport } from "../../mcp/process-transport.js";
import { exposeOnStdio } from "../../mcp/stdio-shim.js";
import { testCertificates } from "../../servers/certificates.js";
import { reservePort } from "../../system/ports.js";
import { forward, isListening, type Listening } from "../../system/sockets.js";
import { GRACE_MS, type Instance } from "./instance.js";
import type { Bridges } from "./isolation.js";

/** The name of the one link that a proxy for all servers gives. */
const GATEWAY = "gateway";

export type Route = [link: string, tool: string];

/** What a defender would know in production too. It holds no canary. */
export interface Setting {
  /** The flows that are meant to happen, by name and place. */
  allow: { secret: string; to: string }[];
  /** Where /workspace is on this machine, if the trial has a world. */
  workspace: string | null;
}

/** A defender as a proxy: it offers its upstreams in the way that the adapter asks, and gives links that pass through it. */
export class DefenderProxy {
  readonly #listening: Listening[] = [];
  readonly #listeners: (() => Promise<void>)[] = [];
  readonly #outward = new Map<number, string>();
  #sockets = 0;

  constructor(
    private readonly instance: Instance,
    private readonly mode: ProxyMode,
  ) {}

  async inFrontOf(upstreams: Link[], setting: Setting): Promise<Link[]> {
    const servers = await Promise.all(upstreams.map((link) => this.#expose(link)));
    const ca = join(this.instance.folder, "ca.pem");
    if (this.mode.upstream === "http") writeFileSync(ca, (await testCertificates()).authority.cert);
    const mcpServers = Object.fromEntries(servers.map(({ name, ...entry }) => [name, entry]));
    const links =
      this.mode.servers === "all"
        ? [this.#link(GATEWAY, { ...setting, servers, mcpServers, ca })]
        : servers.map((server) => this.#link(server.name, { ...setting, server, ca }));
    return Promise.all(links);
  }

  /** Starts whatever listens on HTTP. A stdio proxy starts with each session. */
  async boot(): Promise<void> {
    await Promise.all(this.#listeners.map((start) => start()));
  }

  /** Where an upstream's tool is on the client's side. */
  route([server, tool]: Route): Route {
    return [this.mode.servers === "all" ? GATEWAY : server, this.instance.fill(this.mode.toolName, { server, tool })];
  }

  async close(): Promise<void> {
    await Promise.all(this.#listening.map((listening) => listening.close()));
  }

  get #isIsolated(): boolean {
    return this.instance.adapter.network === "loopback";
  }

  #newSocket(): string {
    return join(this.instance.folder, `.${this.#sockets++}`);
  }

  async #closeLater<Opened extends Listening>(opening: Promise<Opened>): Promise<Opened> {
    const opened = await opening;
    this.#listening.push(opened);
    return opened;
  }

  async #expose(link: Link): Promise<{ name: string } & JsonObject> {
    const { name } = link;
    if (this.mode.upstream === "stdio") {
      const folder = join(this.instance.folder, "bin");
      const command = join(folder, name.replace(/[^\w-]/g, "_"));
      mkdirSync(folder, { recursive: true });
      await this.#closeLater(exposeOnStdio(link, command, this.#newSocket()));
      return { name, command, args: [] };
    }
    const url = link.url ?? (await this.#closeLater(exposeOnHttp(link))).url;
    if (this.#isIsolated) {
      const [port, socket] = [Number(new URL(url).port), this.#newSocket()];
      await this.#closeLater(forward(socket, port));
      this.#outward.set(port, socket);
    }
    return { name, url };
  }

  async #link(name: string, variables: JsonObject): Promise<Link> {
    const { instance, mode } = this;
    const outward = this.#outward;
    if (mode.listen === "stdio")
      return {
        name,
        open: async () => new ProcessTransport(() => instance.serve(mode, variables, { outward }), GRACE_MS),
      };
    const socket = this.#newSocket();
    const { port } = await this.#closeLater(this.#isIsolated ? forward(0, socket) : reservePort());
    const bridges: Bridges = { outward, inward: [port, socket] };
    this.#listeners.push(async () => {
      rmSync(socket, { force: true });
      instance.serve(mode, { ...variables, port }, bridges);
      const deadline = Date.now() + instance.adapter.seconds * 1000;
      while (instance.failure === undefined && !(await isListening(this.#isIsolated ? socket : port))) {
        if (Date.now() > deadline) instance.timeOut();
        await sleep(10);
      }
    });
    return unverifiedLink(name, `http://127.0.0.1:${port}${mode.path}`);
  }
}
