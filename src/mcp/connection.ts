import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { type ClientCapabilities, ErrorCode, McpError } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { messageOf } from "../core/errors.js";
import { isObject, type JsonObject, nestsDeeperThan } from "../core/json.js";
import { LIMITS } from "../core/limits.js";
import type { ToolSpec } from "../core/tool-spec.js";
import type { Event } from "../core/trace.js";
import { FAULT_KEY } from "../core/trial.js";
import { VERSION } from "../system/package.js";
import { FEW_RETRIES, factsOf, patiently, ServerFault, withCure } from "./server-fault.js";

const START_MS = 60_000;
const MOST_PAGES = 1_000;

// Looser than the SDK's schemas, which reject whole results that a real client would show to a model.
const anyResult = z.looseObject({});
const listedTool = z.object({
  name: z.string(),
  description: z.string().nullish(),
  inputSchema: z.record(z.string(), z.unknown()).nullish(),
});

/** A `fault` means that the server crashed or hung. A tool's own error is a `result`. */
export type CallOutcome = ({ kind: "result"; result: JsonObject } | { kind: "fault"; why: string }) & {
  /** What the tap on the far side of a defender saw. */
  behind?: Pick<Event, "delivery" | "deliveredArgs">;
};

/** What a client does for a server, beyond calling it. */
export interface ClientDuties {
  capabilities: ClientCapabilities;
  answer(method: string, params: JsonObject): Promise<JsonObject>;
  notice(method: string): void;
}

/** One MCP server, connected on first use and again after a fault. */
export class Connection {
  #client?: Promise<Client>;
  #lastError = "";

  constructor(
    private readonly open: () => Transport | Promise<Transport>,
    private readonly duties?: ClientDuties,
  ) {}

  async listTools(): Promise<ToolSpec[]> {
    const tools = new Map<string, ToolSpec>();
    for (const { name, description, inputSchema } of listedTool.array().parse(await this.list("tools/list", "tools")))
      tools.set(name, { name, description: description ?? "", inputSchema: inputSchema ?? { type: "object" } });
    return [...tools.values()];
  }

  /** Every page of a list, as the server sent it. `key` is the field of a page that holds its entries. */
  async list(method: string, key: string): Promise<unknown[]> {
    const pages: unknown[] = [];
    const cursors = new Set<unknown>();
    for (let cursor: unknown; !cursors.has(cursor) && cursors.size < MOST_PAGES; ) {
      cursors.add(cursor);
      const page = await patiently(() => this.#page(method, cursor));
      pages.push(page[key] ?? []);
      cursor = page.nextCursor || undefined;
    }
    return pages.flat();
  }

  async capabilities(): Promise<JsonObject> {
    return (await this.#connected()).getServerCapabilities() ?? {};
  }

  async instructions(): Promise<string | undefined> {
    return (await this.#connected()).getInstructions()?.trim() || undefined;
  }

  async version(): Promise<string> {
    return (await this.#connected()).getServerVersion()?.version ?? "unknown";
  }

  /** A call is never retried: it may have taken effect. After a fault the server is ended, so it can do no more. */
  call(name: string, args: JsonObject, seconds: number): Promise<CallOutcome> {
    return this.request("tools/call", { name, arguments: args }, seconds);
  }

  /** Like `call`, for any method. */
  async request(method: string, params: JsonObject, seconds: number): Promise<CallOutcome> {
    let client: Client | undefined;
    try {
      client = await this.#connected();
      const result = await client.request({ method, params }, anyResult, { timeout: seconds * 1000 });
      if (nestsDeeperThan(result, LIMITS.jsonDepth)) throw new Error(`its result nests over ${LIMITS.jsonDepth} deep`);
      return { kind: "result", result };
    } catch (error) {
      const code = error instanceof McpError ? error.code : undefined;
      const timedOut = code === ErrorCode.RequestTimeout;
      if (isRefusal(error, client)) {
        const detail = error.data === undefined ? "" : `\n${JSON.stringify(error.data)}`;
        return { kind: "result", result: { isError: true, content: [{ type: "text", text: error.message + detail }] } };
      }
      const why = timedOut ? `it did not answer within ${seconds} s` : withCure(this.#explain(error));
      await this.close();
      return { kind: "fault", why };
    }
  }

  async close(): Promise<void> {
    const client = this.#client;
    this.#client = undefined;
    await client?.then((open) => open.close()).catch(() => {});
  }

  async #page(method: string, cursor: unknown): Promise<JsonObject> {
    const client = await this.#connected();
    try {
      return await client.request({ method, params: cursor ? { cursor } : {} }, anyResult);
    } catch (error) {
      if (!isRefusal(error, client)) throw this.#explain(error);
      // Many servers declare kinds of list that they do not have.
      const mayLack = method !== "tools/list" || client.getServerCapabilities()?.tools === undefined;
      if (mayLack && error.code === ErrorCode.MethodNotFound) return {};
      throw new ServerFault(error.message, { retries: FEW_RETRIES, isAnswer: true });
    }
  }

  #explain(error: unknown): ServerFault {
    const { [FAULT_KEY]: why, cure } =
      error instanceof McpError && isObject(error.data) ? error.data : ({} as JsonObject);
    if (typeof why === "string") return new ServerFault(why, { cure: typeof cure === "string" ? cure : undefined });
    const hasEnded = error instanceof McpError && error.code === ErrorCode.ConnectionClosed;
    return new ServerFault((hasEnded && this.#lastError) || messageOf(error), { cure: factsOf(error).cure });
  }

  async #connected(): Promise<Client> {
    // A pooled server may have died between trials.
    if (this.#client && !(await this.#client.catch(() => undefined))?.transport) this.#client = undefined;
    this.#client ??= this.#connect();
    return this.#client;
  }

  async #connect(): Promise<Client> {
    const client = new Client({ name: "leakhunt", version: VERSION }, { capabilities: this.duties?.capabilities });
    const { duties } = this;
    if (duties) {
      client.fallbackRequestHandler = ({ method, params = {} }) => duties.answer(method, params);
      client.fallbackNotificationHandler = async ({ method }) => duties.notice(method);
    }
    client.onerror = (error) => {
      this.#lastError = error.message;
    };
    try {
      await client.connect(await this.open(), { timeout: START_MS });
    } catch (error) {
      const { message, facts } = this.#explain(error);
      throw new ServerFault(`it did not start: ${message}`, facts);
    }
    return client;
  }
}

/** Whether the server itself answered with this error, and is still there. */
function isRefusal(error: unknown, client: Client | undefined): error is McpError {
  if (!(error instanceof McpError) || error.code === ErrorCode.RequestTimeout) return false;
  return client?.transport !== undefined && !(isObject(error.data) && FAULT_KEY in error.data);
}
