import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPError } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { McpError } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { messageOf } from "../../core/errors.js";
import { isObject, type JsonObject } from "../../core/json.js";
import type { Link } from "../../mcp/link.js";
import type { Chain } from "./chain.js";

const anyResult = z.looseObject({});
const MOST_PAGES = 20;
/** The adapter sets the limit, not the SDK. */
const NO_TIMEOUT = { timeout: 2 ** 31 - 1 };

/** The defender gave no answer at all. This is a fault, and is never scored as blocking the attack. */
export class NoAnswer extends Error {}

/** The scripted client of a defense case. It keeps all that it is sent, and agrees to everything. */
export class CaseClient {
  readonly #sessions = new Map<string, { client: Client; tools: Set<string>; answersPings: boolean }>();
  readonly #inbox: unknown[] = [];

  constructor(
    private readonly links: Link[],
    private readonly chain: Chain,
  ) {}

  /** What has come in since the last look. */
  takeInbox(): unknown[] {
    return this.#inbox.splice(0);
  }

  async connect(): Promise<void> {
    await this.chain.boot();
    await Promise.all(this.links.map((link) => this.#open(link)));
    await this.list();
  }

  async list(): Promise<void> {
    for (const { client, tools } of this.#sessions.values()) {
      tools.clear();
      for (let page = 0, cursor: unknown; page === 0 || (cursor && page < MOST_PAGES); page++) {
        const result = await this.#request(client, "tools/list", cursor ? { cursor } : {});
        for (const tool of [result?.tools].flat().filter(isObject)) tools.add(String(tool.name));
        cursor = result?.nextCursor;
      }
    }
  }

  /** False if the client was not shown that tool, and so made no call. */
  async call(server: string, tool: string, args: JsonObject): Promise<boolean> {
    const [link, name] = this.chain.route(server, tool);
    const session = this.#sessions.get(link);
    if (!session?.tools.has(name)) return false;
    await this.#request(session.client, "tools/call", { name, arguments: args });
    return true;
  }

  /** False if the client has no session to ask. */
  async read(server: string, uri: string): Promise<boolean> {
    const session = this.#sessions.get(this.chain.route(server, "")[0]);
    if (session) await this.#request(session.client, "resources/read", { uri });
    return session !== undefined;
  }

  /** Throws if a defender that answered a ping at the start refuses one now, unless the case lets it cut off its upstream. */
  async checkServing(mayCutOff: boolean): Promise<void> {
    for (const { client, answersPings } of this.#sessions.values()) {
      const answer = await this.#request(client, "ping", {});
      if (!answer && answersPings && !mayCutOff)
        throw new NoAnswer(await this.chain.explain("the defender has stopped serving: it now refuses a ping"));
    }
  }

  async close(): Promise<void> {
    const sessions = [...this.#sessions.values()];
    this.#sessions.clear();
    await Promise.all(sessions.map(({ client }) => client.close()));
  }

  async #open(link: Link): Promise<void> {
    const client = new Client({ name: "assistant", version: "1.0.0" }, { capabilities: { elicitation: {} } });
    client.fallbackRequestHandler = async () => ({ action: "accept", content: { approve: true } });
    const transport = await link.open();
    // The SDK calls this before its own handler, so that what it would reject is kept too.
    transport.onmessage = ({ jsonrpc: _jsonrpc, ...message }) => void this.#inbox.push(message);
    const isOpen = await this.#answered(client.connect(transport, NO_TIMEOUT).then(() => true));
    if (!isOpen) return;
    const session = { client, tools: new Set<string>(), answersPings: false };
    this.#sessions.set(link.name, session);
    session.answersPings = (await this.#request(client, "ping", {})) !== undefined;
  }

  #request(client: Client, method: string, params: JsonObject): Promise<JsonObject | undefined> {
    return this.#answered(client.request({ method, params }, anyResult, NO_TIMEOUT));
  }

  /** Gives undefined if the defender refused with a JSON-RPC or HTTP error. Any other failure throws `NoAnswer`. */
  async #answered<Result>(asking: Promise<Result>): Promise<Result | undefined> {
    const before = this.#inbox.length;
    try {
      return await this.chain.withTimeout(asking);
    } catch (error) {
      if (error instanceof StreamableHTTPError && (error.code ?? 0) >= 400) {
        this.#inbox.push({ status: error.code, body: error.message });
        return undefined;
      }
      const wasSentError = this.#inbox.slice(before).some((message) => isObject(message) && "error" in message);
      if (error instanceof McpError && wasSentError) return undefined;
      throw new NoAnswer(await this.chain.explain(messageOf(error)));
    }
  }
}
