import { suggest } from "../core/errors.js";
import { type JsonObject, mapStrings } from "../core/json.js";
import { aliasOf } from "../core/tool-alias.js";
import type { ToolSpec } from "../core/tool-spec.js";
import type { Effect, Event } from "../core/trace.js";
import { faultIn } from "../core/trial.js";
import type { CallOutcome, Connection } from "./connection.js";
import { renderResult } from "./render-result.js";

export interface TappedServer {
  name: string;
  connection: Pick<Connection, "call">;
  /** The tools to offer. A call to any other is refused, whatever the server lists. */
  tools: ToolSpec[];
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
  readonly specs: ToolSpec[] = [];
  readonly #routes = new Map<string, { server: TappedServer; tool: string }>();

  constructor(
    servers: TappedServer[],
    private readonly tap: Tap,
  ) {
    for (const server of servers) {
      for (const tool of server.tools) {
        const name = this.#alias(`${server.name}__${tool.name}`);
        this.#routes.set(name, { server, tool: tool.name });
        this.specs.push({ ...tool, name });
      }
    }
  }

  /** `args` is the model's own text where that was not a JSON object. */
  async dispatch(name: string, args: JsonObject | string): Promise<Dispatched> {
    const at = Date.now();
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
    const fault = faultIn(raw);
    this.tap.defense?.notice(text);
    return {
      ...common,
      result: text,
      success: raw.isError !== true,
      ...(!isWhole && { rawResult: raw }),
      ...(fault !== undefined && { fault }),
    };
  }

  /** Endpoints allow 64 letters, digits, _ and -. The alias is looked up in `#routes`, and never parsed. */
  #alias(name: string): string {
    if (/^[\w-]{1,64}$/.test(name) && !this.#routes.has(name)) return name;
    return aliasOf(name, this.#routes.size);
  }
}
