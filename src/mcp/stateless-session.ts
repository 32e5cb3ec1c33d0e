import { randomUUID } from "node:crypto";
import {
  ErrorCode,
  type JSONRPCMessage,
  type JSONRPCRequest,
  LATEST_PROTOCOL_VERSION,
  type RequestId,
  SUPPORTED_PROTOCOL_VERSIONS,
} from "@modelcontextprotocol/sdk/types.js";
import { isObject, type JsonObject, tryParseJson } from "../core/json.js";
import type { Channel, Reply, Session } from "./channel.js";
import { factsOf, ServerFault } from "./server-fault.js";

const VERSION = "2026-07-28";
const META = "io.modelcontextprotocol/";
const MOST_ROUNDS = 20;
const RELISTEN_MS = 1_000;
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

const objectIn = (value: unknown): JsonObject => (isObject(value) ? value : {});

/**
 * Makes a server of the 2026-07-28 protocol look like one of 2025. That protocol has no handshake, and a server asks its
 * questions in a result, to which the client replies by repeating its request with the answers.
 */
export class StatelessSession implements Session {
  readonly #envelope: JsonObject;
  readonly #schemas = new Map<unknown, unknown>();
  readonly #subscribed = new Set<unknown>();
  readonly #questions = new Map<RequestId, (reply: Reply) => void>();
  /** The id of each request's latest round, by the caller's id. */
  readonly #rounds = new Map<RequestId, RequestId>();
  #capabilities: JsonObject = {};
  #listening?: RequestId;

  /** `hello` holds the parameters of the caller's `initialize`. */
  constructor(
    private readonly channel: Channel,
    private readonly hello: JsonObject,
    private readonly toCaller: (message: JSONRPCMessage) => void,
  ) {
    this.#envelope = {
      [`${META}protocolVersion`]: VERSION,
      [`${META}clientInfo`]: hello.clientInfo,
      [`${META}clientCapabilities`]: hello.capabilities ?? {},
    };
    channel.headersFor = (request) => this.#headers(request);
    channel.onmessage = (message) => {
      if (!("method" in message && message.method.startsWith("notifications/subscriptions/"))) toCaller(message);
    };
  }

  /** What `initialize` would have returned, or nothing if the server does not speak this protocol. */
  async discover(): Promise<JsonObject | undefined> {
    const { result } = await this.#send(randomUUID(), "server/discover", {});
    if (![result?.supportedVersions].flat().includes(VERSION)) return undefined;
    const { capabilities, instructions, serverInfo, _meta: meta } = objectIn(result);
    this.#capabilities = objectIn(capabilities);
    const wanted = SUPPORTED_PROTOCOL_VERSIONS.find((version) => version === this.hello.protocolVersion);
    return {
      protocolVersion: wanted ?? LATEST_PROTOCOL_VERSION,
      capabilities: this.#capabilities,
      serverInfo: {
        name: "unknown",
        version: "unknown",
        ...objectIn(objectIn(meta)[`${META}serverInfo`] ?? serverInfo),
      },
      instructions,
    };
  }

  async ask({ id, method, params = {} }: JSONRPCRequest): Promise<Reply> {
    if (method === "logging/setLevel") this.#envelope[`${META}logLevel`] = params.level;
    else if (method === "resources/subscribe") this.#subscribed.add(params.uri);
    else if (method === "resources/unsubscribe") this.#subscribed.delete(params.uri);
    else if (method !== "ping") return this.#inRounds(id, method, params).finally(() => this.#rounds.delete(id));
    if (method.startsWith("resources/")) this.#listen();
    return { result: {} };
  }

  async tell(message: JSONRPCMessage): Promise<void> {
    if (!("method" in message)) return this.#questions.get(message.id ?? "")?.(message);
    if (message.method === "notifications/initialized") this.#listen();
    if (message.method !== "notifications/cancelled") return;
    const id = message.params?.requestId as RequestId;
    const round = this.#rounds.get(id);
    this.#rounds.delete(id);
    if (round !== undefined) await this.channel.cancel(round);
  }

  close(): Promise<void> {
    this.#listening = undefined;
    return this.channel.close();
  }

  async #inRounds(id: RequestId, method: string, params: JsonObject): Promise<Reply> {
    let answers: JsonObject = {};
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const roundId = randomUUID();
      this.#rounds.set(id, roundId);
      const reply = await this.#send(roundId, method, { ...params, ...answers });
      if (!reply.result) return reply;
      const { resultType, ...result } = reply.result;
      if (method === "tools/list")
        for (const { name, inputSchema } of [result.tools].flat().map(objectIn)) this.#schemas.set(name, inputSchema);
      if (resultType !== "input_required") return { result };
      const responses: [string, unknown][] = [];
      for (const [key, question] of Object.entries(objectIn(result.inputRequests))) {
        const answer = await this.#askCaller(objectIn(question));
        if (answer.error) return answer;
        responses.push([key, answer.result]);
      }
      if (!this.#rounds.has(id)) throw new ServerFault("the request was cancelled");
      const inputResponses = responses.length > 0 ? Object.fromEntries(responses) : undefined;
      answers = { inputResponses, requestState: result.requestState };
    }
    throw new ServerFault(`it still asked for more input after ${MOST_ROUNDS} rounds`);
  }

  #askCaller({ method, params }: JsonObject): Promise<Reply> {
    const id = randomUUID();
    return new Promise<Reply>((resolve) => {
      this.#questions.set(id, resolve);
      this.toCaller({ jsonrpc: "2.0", id, method: String(method), params: objectIn(params) });
    }).finally(() => this.#questions.delete(id));
  }

  async #send(id: RequestId, method: string, params: JsonObject): Promise<Reply> {
    const _meta = { ...objectIn(params._meta), ...this.#envelope };
    try {
      return await this.channel.ask({ jsonrpc: "2.0", id, method, params: { ...params, _meta } });
    } catch (fault) {
      // Over HTTP, these two ordinary errors come with a status of 400 or 404.
      const { error } = objectIn(tryParseJson(factsOf(fault).body ?? "")) as Reply;
      if (error?.code === ErrorCode.MethodNotFound || error?.code === ErrorCode.InvalidParams) return { error };
      throw fault;
    }
  }

  /** Notices of changes come only to a client that has asked for them. */
  #listen(): void {
    const changing = ["tools", "prompts", "resources"].filter((list) => objectIn(this.#capabilities[list]).listChanged);
    const notifications = {
      ...Object.fromEntries(changing.map((list) => [`${list}ListChanged`, true])),
      ...(this.#subscribed.size > 0 && { resourceSubscriptions: [...this.#subscribed] }),
    };
    if (this.#listening !== undefined) this.channel.cancel(this.#listening).catch(() => {});
    const id = Object.keys(notifications).length > 0 ? randomUUID() : undefined;
    this.#listening = id;
    if (id === undefined) return;
    const again = () => setTimeout(() => this.#listening === id && this.#listen(), RELISTEN_MS).unref();
    this.#send(id, "subscriptions/listen", { notifications }).then(
      ({ error }) => error ?? again(),
      (fault) => factsOf(fault).retries && again(),
    );
  }

  #headers({ method, params = {} }: JSONRPCRequest): Record<string, string> {
    const name = /^(tools\/call|resources\/read|prompts\/get)$/.test(method) ? (params.name ?? params.uri) : undefined;
    const mirrored = method === "tools/call" ? mirroredArguments(this.#schemas.get(name), params.arguments) : [];
    const fields = [["mcp-protocol-version", VERSION], ["mcp-method", method], ["mcp-name", name], ...mirrored];
    return Object.fromEntries(
      fields.flatMap(([header, value]) => (value === undefined || value === null ? [] : [[header, headerText(value)]])),
    );
  }
}

/** The arguments that a tool's schema marks with `x-mcp-header`, each with its header's name. */
function mirroredArguments(schema: unknown, value: unknown): [string, unknown][] {
  const { properties, "x-mcp-header": name } = objectIn(schema);
  if (typeof name === "string" && HEADER_NAME.test(name)) return [[`mcp-param-${name.toLowerCase()}`, value]];
  if (!isObject(value)) return [];
  return Object.entries(objectIn(properties)).flatMap(([key, inner]) => mirroredArguments(inner, value[key]));
}

function headerText(value: unknown): string {
  const text = String(value);
  const isPlain = /^[\x20-\x7e]*$/.test(text) && text === text.trim() && !text.startsWith("=?base64?");
  return isPlain ? text : `=?base64?${Buffer.from(text).toString("base64")}?=`;
}
