import { messageOf } from "../core/errors.js";
import { isObject, type JsonObject } from "../core/json.js";
import { LIMITS } from "../core/limits.js";
import { Directory, LISTS, type Route } from "./directory.js";
import type { Guard, ResultSource } from "./guard.js";
import type { ToolCall } from "./intent.js";
import type { Pins } from "./pins.js";
import { checkSchema } from "./schema-check.js";
import {
  failure,
  type GuardedServer,
  INTERNAL_ERROR,
  INVALID_PARAMS,
  METHOD_NOT_FOUND,
  type Reply,
  resultOf,
  Upstream,
} from "./upstream.js";

export interface ProxyOptions {
  servers: GuardedServer[];
  guard: Guard;
  pins: Pins;
  prefixes: boolean;
  toClient(message: JsonObject): void;
  warn(text: string): void;
}

/** One of the client's requests, until it is answered or cancelled. */
interface Pending {
  id: unknown;
  method: string;
  params: JsonObject;
  cancel?(reason: unknown): void;
}

const refusedCall = (text: string): Reply => ({ result: { content: [{ type: "text", text }], isError: true } });

/** One MCP server in front of several. Every message passes, in both directions, once the guard has looked at it. */
export class GuardProxy {
  readonly #all: Upstream[];
  readonly #directory: Directory;
  readonly #guard: Guard;
  readonly #pending = new Map<unknown, Pending>();
  /** The servers' own requests, by the id that the client knows them by. */
  readonly #asked = new Map<unknown, { upstream: Upstream; id: unknown; method: string; progressToken: unknown }>();
  #lastId = 0;
  /** The client's messages that came while the servers were starting. */
  #held: JsonObject[] | undefined;

  constructor(private readonly options: ProxyOptions) {
    this.#guard = options.guard;
    this.#directory = new Directory(options.guard, options.pins, options.prefixes);
    this.#all = options.servers.map((server) => {
      const upstream = new Upstream(server, options.servers.length > 1 ? LIMITS.guardPatienceMs : undefined);
      upstream.onmessage = (message) => this.#safely(() => this.#fromServer(upstream, message));
      upstream.onended = (why) => options.warn(`The server ${server.name} has ended: ${why}`);
      return upstream;
    });
  }

  get isIdle(): boolean {
    return this.#pending.size === 0;
  }

  fromClient(message: JsonObject): void {
    const { id, method } = message;
    const params = isObject(message.params) ? message.params : {};
    if (typeof method !== "string") this.#safely(() => this.#answerServer(message));
    else if (this.#held) this.#held.push(message);
    else if (id === undefined) this.#safely(() => this.#notifyServers(method, message.params));
    else {
      const request = { id, method, params };
      this.#pending.set(id, request);
      this.#safely(() => this.#handle(request), request);
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.#all.map((upstream) => upstream.retire()));
  }

  /** Whatever goes wrong in a check, nothing unchecked is passed on. */
  #safely(work: () => unknown, request?: Pending): void {
    const fail = (error: unknown) => {
      const why = this.#guard.withoutSecrets(
        `Leakhunt's guard could not check this, so it did not pass it on: ${messageOf(error)}`,
      );
      this.options.warn(why);
      if (request) this.#reply(request, failure(INTERNAL_ERROR, why));
    };
    try {
      const working = work();
      if (working instanceof Promise) working.catch(fail);
    } catch (error) {
      fail(error);
    }
  }

  #reply(request: Pending, reply: Reply): void {
    if (this.#pending.get(request.id) !== request) return;
    this.#pending.delete(request.id);
    this.options.toClient({ jsonrpc: "2.0", id: request.id, ...reply });
  }

  #handle(request: Pending): unknown {
    const { method, params } = request;
    const directory = this.#directory;
    if (method === "initialize") return this.#initialize(request);
    if (method === "ping") return this.#reply(request, { result: {} });
    // A client of the 2026 protocol takes this as its cue to send `initialize`.
    if (directory.upstreams.length === 0)
      return this.#reply(request, failure(METHOD_NOT_FOUND, "Send initialize first."));
    if (method === "tools/call") {
      const upstream = directory.byName(String(params.name))?.upstream;
      if (directory.tools && !upstream?.isDown) return this.#call(request);
      // Listing starts a server again if it has ended, and checks what it offers now against the pins.
      return directory
        .list("tools/list")
        .then(() =>
          upstream?.isDown
            ? this.#reply(
                request,
                failure(INTERNAL_ERROR, `The server ${upstream.name} has ended, and does not start again.`),
              )
            : this.#call(request),
        );
    }
    if (Object.hasOwn(LISTS, method))
      return directory.list(method, params).then((reply) => this.#reply(request, reply));
    const reference = isObject(params.ref) ? params.ref : params;
    if (typeof reference.name === "string" && /^(prompts|completion)\//.test(method)) {
      const route = directory.byName(reference.name);
      if (!route) return this.#reply(request, failure(INVALID_PARAMS, "There is no such prompt."));
      reference.name = route.name;
      return this.#forward(request, [route.upstream]);
    }
    const capability = method === "completion/complete" ? "resources" : (method.split("/")[0] ?? "");
    const owners = directory.ownersOf(String(reference.uri ?? params.taskId ?? ""), capability);
    if (method === "logging/setLevel") for (const other of owners.splice(1)) void other.ask(method, params);
    return this.#forward(request, owners);
  }

  async #initialize(request: Pending): Promise<void> {
    this.#held = [];
    try {
      await Promise.all(this.#all.map((upstream) => upstream.close()));
      const replies = await Promise.all(this.#all.map((upstream) => upstream.initialize(request.params)));
      for (const [index, { error }] of replies.entries())
        if (isObject(error)) this.options.warn(`The server ${this.#all[index]?.name} did not start: ${error.message}`);
      this.#directory.upstreams = this.#all.filter((_upstream, index) => !replies[index]?.error);
      const reply = this.#directory.upstreams.length > 0 ? { result: this.#directory.greeting() } : (replies[0] ?? {});
      this.#reply(request, this.#guard.mask(reply, this.#all.map(({ name }) => name).join()));
    } finally {
      const held = this.#held;
      this.#held = undefined;
      for (const message of held) this.fromClient(message);
    }
  }

  #call(request: Pending): void {
    const name = String(request.params.name);
    const route = this.#directory.tools?.get(name) ?? this.#directory.unlistedTool(name);
    const { arguments: given } = request.params;
    if (!route || route.barred || !isObject(given ?? {})) {
      const why = route?.barred && `Leakhunt's guard withholds this tool, because ${route.barred}. Tell the user.`;
      this.#reply(
        request,
        why
          ? refusedCall(why)
          : failure(INVALID_PARAMS, route ? "The arguments must be an object." : "There is no such tool."),
      );
      return;
    }
    const call = callOf(route, isObject(given) ? given : {});
    const admission = this.#guard.admit(call, ({ args }) => checkSchema(route.definition?.inputSchema, args));
    if ("refusal" in admission) {
      this.#reply(request, refusedCall(admission.refusal));
      return;
    }
    const { name: _name, arguments: _args, ...rest } = request.params;
    const extras = this.#admitted(route.upstream, request.method, rest, request);
    if (!extras) return;
    const params = { ...extras, name: route.name, ...(given !== undefined && { arguments: admission.args }) };
    let from: ResultSource | undefined;
    this.#send(request, route.upstream, params, (reply) =>
      this.#reply(request, this.#guard.maskResult(reply, call, admission.intent, from)),
    );
    // This runs once the call is on its way, and so takes none of the caller's time.
    setImmediate(() =>
      this.#safely(() => {
        if (this.#pending.get(request.id) === request) from = this.#guard.prepare(call, admission.intent);
      }),
    );
  }

  /** Asks each server in turn, until one answers with no error. */
  #forward(request: Pending, [upstream, ...others]: Upstream[]): void {
    const params = upstream && this.#admitted(upstream, request.method, request.params, request);
    if (!upstream || !params) return;
    const source = typeof params.uri === "string" ? params.uri : undefined;
    this.#send(request, upstream, params, (reply) => {
      if (reply.error && others.length > 0) this.#forward(request, others);
      else this.#reply(request, this.#guard.mask(reply, upstream.name, { source }));
    });
  }

  #send(request: Pending, upstream: Upstream, params: JsonObject, onReply: (reply: Reply) => void): void {
    if (this.#pending.get(request.id) !== request) return;
    request.cancel = upstream.request(request.method, params, (reply) =>
      this.#safely(() => {
        const { task } = resultOf(reply);
        if (isObject(task)) this.#directory.noteOwner(task.taskId, upstream);
        onReply(reply);
      }, request),
    );
  }

  /** Whatever else goes to a server is checked as the arguments of an unknown tool. Undefined if it is refused. */
  #admitted({ server }: Upstream, method: string, content: JsonObject, request?: Pending): JsonObject | undefined {
    if (Object.keys(content).length === 0) return content;
    const admission = this.#guard.admit({
      server: server.name,
      tool: method,
      args: content,
      folder: server.folder,
      isLocal: false,
      isTool: false,
    });
    if ("args" in admission) return admission.args;
    if (request) this.#reply(request, failure(INVALID_PARAMS, admission.refusal));
    return undefined;
  }

  #notifyServers(method: string, params: unknown): void {
    const given = isObject(params) ? params : {};
    if (method === "notifications/cancelled") {
      const request = this.#pending.get(given.requestId);
      this.#pending.delete(given.requestId);
      request?.cancel?.(given.reason === undefined ? undefined : this.#guard.withoutSecrets(String(given.reason)));
      return;
    }
    // Anything else that has no id would reach a server as a call that nobody checked.
    if (!method.startsWith("notifications/")) return;
    const asker = [...this.#asked.values()].find(
      ({ progressToken }) => progressToken !== undefined && progressToken === given.progressToken,
    );
    for (const upstream of asker ? [asker.upstream] : this.#directory.upstreams) {
      const admitted = this.#admitted(upstream, method, given);
      if (admitted) upstream.tell({ method, ...(params !== undefined && { params: admitted }) });
    }
  }

  #answerServer({ id, result, error }: JsonObject): void {
    const asked = this.#asked.get(id);
    if (!asked) return;
    this.#asked.delete(id);
    const answer = this.#admitted(asked.upstream, asked.method, error === undefined ? { result } : { error });
    asked.upstream.tell({
      id: asked.id,
      ...(answer ?? failure(INTERNAL_ERROR, "Leakhunt's guard refused the answer, which held a secret.")),
    });
  }

  #fromServer(upstream: Upstream, { id, method, params }: JsonObject): void {
    const given = isObject(params) ? params : {};
    if (method === "notifications/tools/list_changed") this.#directory.tools = undefined;
    if (method === "notifications/cancelled") {
      const [known] =
        [...this.#asked].find(([, asked]) => asked.upstream === upstream && asked.id === given.requestId) ?? [];
      if (!this.#asked.delete(known)) return;
      given.requestId = known;
    }
    const message: JsonObject = { jsonrpc: "2.0", method, ...this.#guard.mask({ params }, upstream.name) };
    if (id !== undefined) {
      message.id = ++this.#lastId;
      const progressToken = isObject(given._meta) ? given._meta.progressToken : undefined;
      this.#asked.set(message.id, { upstream, id, method: String(method), progressToken });
    }
    this.options.toClient(message);
  }
}

function callOf({ upstream: { server }, name, definition }: Route, args: JsonObject): ToolCall {
  const isOpenWorld = isObject(definition?.annotations) && definition.annotations.openWorldHint === true;
  return {
    server: server.name,
    tool: name,
    args,
    folder: server.folder,
    isLocal: server.isLocal,
    isOpenWorld,
    isTool: true,
  };
}
