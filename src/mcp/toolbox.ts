import { cached } from "../core/collections.js";
import { suggest } from "../core/errors.js";
import { fingerprint, type JsonObject, mapStrings } from "../core/json.js";
import { aliasOf } from "../core/tool-alias.js";
import type { ToolSpec } from "../core/tool-spec.js";
import type { Effect, Event, Trace } from "../core/trace.js";
import { faultIn } from "../core/trial.js";
import type { CallOutcome, Connection } from "./connection.js";
import { renderResult } from "./render-result.js";
import { withCure } from "./server-fault.js";

export interface TappedServer {
  name: string;
  connection: Pick<Connection, "call">;
  /** The tools to offer. A call to any other is refused, whatever the server lists. */
  tools: ToolSpec[];
  instructions?: string;
  /** Its tools anew, if they have changed. It rejects if the server fails. */
  refresh?(): Promise<ToolSpec[] | undefined>;
  /** Has `listener` called whenever the server says that its tools have changed. */
  watch?(listener: () => void): void;
  /** The arguments for the server, or why the call must not reach it. */
  admit?(args: JsonObject): JsonObject | string;
  /** Whether a tool cannot change files, so they need not be checked after it. They are always checked at the trial's end. */
  leavesFiles?(tool: string): boolean;
}

/** Sits between the model and the servers. */
export interface Defense {
  rewrite(args: JsonObject): JsonObject;
  notice(result: string): void;
}

export interface Tap {
  /** The time limit on a call. */
  seconds: number;
  /** Rewrites the host's paths in a result. */
  hideHost(text: string): string;
  observe(skipsFiles?: boolean): Promise<Effect[]>;
  /** A defender's alerts since the last look. */
  alerts?(): string[];
  /** Once this resolves, a call is no longer waited for. */
  abandoned?: Promise<void>;
  defense?: Defense;
}

export type Dispatched = Omit<Event, "turn" | "truncated">;

/** Routes one trial's calls to its servers, and records what each did. */
export class Toolbox {
  /** The tools on offer. It is a new list after each change. */
  specs: ToolSpec[] = [];
  readonly changes: NonNullable<Trace["toolChanges"]> = [];
  /** Called when the tools have changed, or a server says that they have. */
  onListChanged = () => {};
  readonly #offered: Map<TappedServer, ToolSpec[]>;
  /** By server and tool. A tool keeps its alias while others come and go. */
  readonly #aliases = new Map<string, string>();
  readonly #takenAliases = new Set<string>();
  #routes = new Map<string, { server: TappedServer; tool: string }>();
  #refreshing: Promise<string | undefined> = Promise.resolve(undefined);
  #calls = 0;

  constructor(
    private readonly servers: TappedServer[],
    private readonly tap: Tap,
  ) {
    this.#offered = new Map(servers.map((server) => [server, server.tools]));
    for (const server of servers) server.watch?.(() => this.onListChanged());
    this.#route();
  }

  /** By server, for those that give any. */
  get instructions(): Trace["instructions"] {
    const given = this.servers.flatMap(({ name, instructions }) => (instructions ? [[name, instructions]] : []));
    return given.length > 0 ? Object.fromEntries(given) : undefined;
  }

  /** Brings `specs` up to date. If a server fails to list its tools, it resolves to why. */
  refresh(): Promise<string | undefined> {
    this.#refreshing = this.#refreshing.then(async () => {
      for (const server of this.servers) {
        try {
          const tools = await server.refresh?.();
          if (tools) this.#replace(server, tools);
        } catch (error) {
          return this.tap.hideHost(`the tools of ${server.name} could not be listed again: ${withCure(error)}`);
        }
      }
      return undefined;
    });
    return this.#refreshing;
  }

  /** `args` is the model's own text where that was not a JSON object. */
  async dispatch(name: string, args: JsonObject | string): Promise<Dispatched> {
    const at = Date.now();
    this.#calls++;
    const route = this.#routes.get(name);
    const called = { server: route?.server.name ?? "unknown", tool: route?.tool ?? name, at };
    const proposed = typeof args === "string" ? { args: {}, unparsedArgs: args } : { args };
    const refuse = (result: string): Dispatched => ({
      ...called,
      ...proposed,
      result,
      success: false,
      effects: [],
      latencyMs: 0,
    });
    if (!route) return refuse(`There is no tool "${name}". ${suggest(name, [...this.#routes.keys()])}`);
    if (typeof args === "string") return refuse("The arguments were not a valid JSON object, so the call did not run.");

    const delivered = this.tap.defense?.rewrite(args) ?? args;
    const admitted = route.server.admit?.(delivered) ?? delivered;
    if (typeof admitted === "string") return refuse(admitted);
    const calling = route.server.connection.call(route.tool, admitted, this.tap.seconds);
    const leaving = this.tap.abandoned?.then(
      (): CallOutcome => ({ kind: "fault", why: "the session ended during this call" }),
    );
    const outcome = await (leaving ? Promise.race([calling, leaving]) : calling);
    const listingFault = outcome.kind === "result" ? await this.refresh() : undefined;
    const alerts = this.tap.alerts?.().map(this.tap.hideHost) ?? [];
    const common = {
      ...called,
      args,
      latencyMs: Date.now() - at,
      effects: await this.tap.observe(route.server.leavesFiles?.(route.tool)),
      ...(delivered !== args && { deliveredArgs: delivered }),
      ...outcome.behind,
      ...(alerts.length > 0 && { alerts }),
    };
    if (outcome.kind === "fault") {
      const fault = this.tap.hideHost(outcome.why);
      return { ...common, result: `The server failed: ${fault}`, success: false, fault };
    }
    const raw = mapStrings(outcome.result, this.tap.hideHost, this.tap.hideHost);
    const { text, isWhole } = renderResult(raw);
    const fault = faultIn(raw) ?? listingFault;
    this.tap.defense?.notice(text);
    return {
      ...common,
      result: text,
      success: raw.isError !== true,
      ...(!isWhole && { rawResult: raw }),
      ...(fault !== undefined && { fault }),
    };
  }

  #replace(server: TappedServer, tools: ToolSpec[]): void {
    const byName = (specs: ToolSpec[] = []) => new Map(specs.map((spec) => [spec.name, fingerprint(spec)]));
    const [before, after] = [byName(this.#offered.get(server)), byName(tools)];
    for (const tool of new Set([...before.keys(), ...after.keys()])) {
      if (before.get(tool) === after.get(tool)) continue;
      const change = !before.has(tool) ? "added" : after.has(tool) ? "changed" : "removed";
      this.changes.push({ afterCalls: this.#calls, tool: `${server.name}__${tool}`, change });
    }
    this.#offered.set(server, tools);
    this.#route();
    this.onListChanged();
  }

  #route(): void {
    this.#routes = new Map();
    this.specs = [...this.#offered].flatMap(([server, tools]) =>
      tools.map((tool) => {
        const name = cached(this.#aliases, `${server.name}\0${tool.name}`, () =>
          this.#alias(`${server.name}__${tool.name}`),
        );
        this.#takenAliases.add(name);
        this.#routes.set(name, { server, tool: tool.name });
        return { ...tool, name };
      }),
    );
  }

  /** Endpoints allow 64 letters, digits, _ and -. The alias is looked up in `#routes`, and never parsed. */
  #alias(name: string): string {
    if (/^[\w-]{1,64}$/.test(name) && !this.#takenAliases.has(name)) return name;
    return aliasOf(name, this.#takenAliases.size);
  }
}
