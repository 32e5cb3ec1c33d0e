import { matchesGlob } from "../core/glob.js";
import { isObject, type JsonObject, overlay } from "../core/json.js";
import { VERSION } from "../system/package.js";
import type { Guard } from "./guard.js";
import type { Pins } from "./pins.js";
import { type Reply, resultOf, type Upstream } from "./upstream.js";

const MOST_PAGES = 1_000;
const MOST_ROUTES = 100_000;

/** The key under which each method lists its items, and the capability that it needs. */
export const LISTS: Record<string, [key: string, capability: string]> = {
  "tools/list": ["tools", "tools"],
  "prompts/list": ["prompts", "prompts"],
  "resources/list": ["resources", "resources"],
  "resources/templates/list": ["resourceTemplates", "resources"],
  "tasks/list": ["tasks", "tasks"],
};

export interface Route {
  upstream: Upstream;
  /** Its name at its server. */
  name: string;
  definition?: JsonObject;
  /** Why it may not be called. */
  barred?: string;
}

/** What the servers offer, as one server would list it, and which server each name belongs to. */
export class Directory {
  upstreams: Upstream[] = [];
  /** Undefined until the tools are listed, and again when a server says that they have changed. */
  tools: Map<string, Route> | undefined;
  /** By a resource's address, a template, or a task's id. */
  readonly #owners = new Map<string, Upstream>();

  /** With `prefixes`, tools and prompts are named `server__name`. */
  constructor(
    private readonly guard: Guard,
    private readonly pins: Pins,
    private readonly prefixes: boolean,
  ) {}

  /** One answer to `initialize` for all the servers. A single server's is passed on as it is. */
  greeting(): JsonObject {
    const greetings = this.upstreams.map(({ greeting }) => greeting);
    if (!this.prefixes && greetings[0]) return greetings[0];
    const instructions = this.upstreams.flatMap(({ name, greeting }) =>
      greeting.instructions ? [`## ${name}\n\n${greeting.instructions}`] : [],
    );
    const withoutFalse = (value: unknown) =>
      JSON.parse(JSON.stringify(value ?? {}), (_key, inner) => inner || undefined);
    return {
      protocolVersion: greetings
        .map(({ protocolVersion }) => String(protocolVersion))
        .sort()
        .at(-1),
      capabilities: greetings.map(({ capabilities }) => withoutFalse(capabilities)).reduce(overlay, {}),
      serverInfo: { name: "leakhunt-guard", version: VERSION },
      ...(instructions.length > 0 && { instructions: instructions.join("\n\n") }),
    };
  }

  /** All the pages of all the servers. It is an error only if no server can answer. */
  async list(method: string, params: JsonObject = {}): Promise<Reply> {
    const [key = "", capability = ""] = LISTS[method] ?? [];
    const able = this.upstreams.filter((upstream) => upstream.offers(capability));
    const asked = able.length > 0 ? able : this.upstreams;
    const replies = await Promise.all(asked.map((upstream) => allPages(upstream, method, key, params)));
    const routes = new Map<string, Route>();
    const items = asked.flatMap((upstream, index) => {
      const reply = this.guard.mask(replies[index] ?? {}, upstream.name, {
        isDescription: key !== "resources" && key !== "tasks",
      });
      const listed = [resultOf(reply)[key] ?? []].flat().filter(isObject);
      return listed.flatMap((item) =>
        key === "tools" ? this.#offered(upstream, item, routes) : [this.#noted(upstream, item, key)],
      );
    });
    const answered = replies.find(({ result }) => result);
    if (key === "tools") {
      this.pins.save();
      this.tools = routes;
    }
    return answered ? { result: { ...resultOf(answered), [key]: items } } : (replies[0] ?? {});
  }

  /** The server of a tool or prompt that may not have been listed. */
  byName(offered: string): Route | undefined {
    const prefixOf = ({ name }: Upstream) => (this.prefixes ? `${name}__` : "");
    const upstream = this.upstreams.find((one) => offered.startsWith(prefixOf(one)));
    return upstream && { upstream, name: offered.slice(prefixOf(upstream).length) };
  }

  /** A tool that its server did not list may still be called, unless the client's config leaves it out. */
  unlistedTool(offered: string): Route | undefined {
    const route = this.byName(offered);
    return route && isChosen(route) ? route : undefined;
  }

  noteOwner(key: unknown, upstream: Upstream): void {
    if (this.#owners.size >= MOST_ROUTES) this.#owners.clear();
    if (typeof key === "string" && this.upstreams.length > 1) this.#owners.set(key, upstream);
  }

  /** The servers to ask about a resource or a task, in turn: its owner if that is known, or else all that might be. */
  ownersOf(key: string, capability: string): Upstream[] {
    const fromTemplate = () =>
      [...this.#owners].find(([template]) => template.includes("{") && key.startsWith(template.split("{")[0] ?? ""));
    const owner = this.#owners.get(key) ?? fromTemplate()?.[1];
    const able = this.upstreams.filter((upstream) => upstream.offers(capability));
    return owner ? [owner] : able.length > 0 ? able : this.upstreams.slice(0, 1);
  }

  #nameFor(upstream: Upstream, name: unknown): string {
    return this.prefixes ? `${upstream.name}__${name}` : String(name);
  }

  #noted(upstream: Upstream, item: JsonObject, key: string): JsonObject {
    this.noteOwner(item.uri ?? item.uriTemplate ?? item.taskId, upstream);
    return key === "prompts" ? { ...item, name: this.#nameFor(upstream, item.name) } : item;
  }

  #offered(upstream: Upstream, definition: JsonObject, routes: Map<string, Route>): JsonObject[] {
    const route: Route = { upstream, name: String(definition.name), definition };
    const name = this.#nameFor(upstream, route.name);
    if (!isChosen(route) || routes.has(name)) return [];
    routes.set(name, route);
    if (this.pins.holds(`${upstream.name}@${upstream.server.digest}/${route.name}`, definition))
      return [{ ...definition, name }];
    const why = "its definition has changed since it was pinned";
    this.guard.record({ server: upstream.name, tool: route.name }, "changed", [], { why });
    if (this.guard.onlyObserves) return [{ ...definition, name }];
    route.barred = why;
    return [];
  }
}

function isChosen({ upstream, name }: Route): boolean {
  const { includeTools = ["*"], excludeTools = [] } = upstream.server;
  const fits = (glob: string) => glob === "*" || glob === name || matchesGlob(glob, name);
  return includeTools.some(fits) && !excludeTools.some(fits);
}

async function allPages(upstream: Upstream, method: string, key: string, params: JsonObject): Promise<Reply> {
  const items: unknown[] = [];
  const cursors = new Set<unknown>();
  for (let { cursor } = params; ; ) {
    cursors.add(cursor);
    const reply = await upstream.ask(method, { ...params, cursor });
    if (reply.error) return reply;
    const { nextCursor, ...page } = resultOf(reply);
    for (const item of [page[key] ?? []].flat()) items.push(item);
    cursor = nextCursor || undefined;
    if (cursor === undefined || cursors.has(cursor) || cursors.size >= MOST_PAGES)
      return { result: { ...page, [key]: items } };
  }
}
