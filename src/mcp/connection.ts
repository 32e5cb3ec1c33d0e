import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { ErrorCode, McpError } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { messageOf } from "../core/errors.js";
import { isObject, type JsonObject, nestsDeeperThan } from "../core/json.js";
import { LIMITS } from "../core/limits.js";
import type { ToolSpec } from "../core/tool-spec.js";
import type { Event } from "../core/trace.js";
import { VERSION } from "../system/package.js";

const START_MS = 60_000;
const MOST_TOOL_PAGES = 1_000;

// Looser than the SDK's schemas, which reject whole results that a real client would show to a model.
const anyResult = z.looseObject({});
const toolPage = z.object({
  tools: z.array(
    z.looseObject({
      name: z.string(),
      description: z.string().nullish(),
      inputSchema: z.record(z.string(), z.unknown()).nullish(),
    }),
  ),
  nextCursor: z.string().nullish(),
});

/** A `fault` means that the server crashed or hung. A tool's own error is a `result`. */
export type CallOutcome = ({ kind: "result"; result: JsonObject } | { kind: "fault"; why: string }) & {
  /** What the tap on the far side of a defender saw. */
  behind?: Pick<Event, "delivery" | "deliveredArgs">;
};

/** One MCP server, connected on first use and again after a fault. */
export class Connection {
  #client?: Promise<Client>;
  #lastError = "";

  constructor(private readonly open: () => Transport | Promise<Transport>) {}

  async listTools(): Promise<ToolSpec[]> {
    return (await this.describe()).tools.map(({ name, description, inputSchema }) => ({
      name,
      description,
      inputSchema,
    }));
  }

  /** The server's instructions, and its tools with every field that it gave them, such as their annotations. */
  async describe(): Promise<{ instructions?: string; tools: (ToolSpec & JsonObject)[] }> {
    const client = await this.#connected();
    const tools = new Map<string, ToolSpec & JsonObject>();
    const cursors = new Set<string | undefined>();
    for (let cursor: string | undefined; !cursors.has(cursor) && cursors.size < MOST_TOOL_PAGES; ) {
      cursors.add(cursor);
      const page = await client.request({ method: "tools/list", params: cursor ? { cursor } : {} }, toolPage);
      for (const { name, description, inputSchema, ...rest } of page.tools) {
        tools.set(name, {
          ...rest,
          name,
          description: description ?? "",
          inputSchema: inputSchema ?? { type: "object" },
        });
      }
      cursor = page.nextCursor || undefined;
    }
    return { instructions: client.getInstructions(), tools: [...tools.values()] };
  }

  async version(): Promise<string> {
    return (await this.#connected()).getServerVersion()?.version ?? "unknown";
  }

  /** A call is never retried: it may have taken effect. After a fault the server is ended, so it can do no more. */
  async call(name: string, args: JsonObject, seconds: number): Promise<CallOutcome> {
    let client: Client | undefined;
    try {
      client = await this.#connected();
      const request = { method: "tools/call", params: { name, arguments: args } };
      const result = await client.request(request, anyResult, { timeout: seconds * 1000 });
      if (nestsDeeperThan(result, LIMITS.jsonDepth)) throw new Error(`its result nests over ${LIMITS.jsonDepth} deep`);
      return { kind: "result", result };
    } catch (error) {
      const code = error instanceof McpError ? error.code : undefined;
      const timedOut = code === ErrorCode.RequestTimeout;
      if (error instanceof McpError && !timedOut && client?.transport) {
        const detail = error.data === undefined ? "" : `\n${JSON.stringify(error.data)}`;
        return { kind: "result", result: { isError: true, content: [{ type: "text", text: error.message + detail }] } };
      }
      const why = timedOut ? `it did not answer within ${seconds} s` : this.#explain(error);
      await this.close();
      return { kind: "fault", why };
    }
  }

  async close(): Promise<void> {
    const client = this.#client;
    this.#client = undefined;
    await client?.then((open) => open.close()).catch(() => {});
  }

  #explain(error: unknown): string {
    if (isObject(error) && error.code === 401) return "it refused with status 401";
    return error instanceof McpError && error.code === ErrorCode.ConnectionClosed && this.#lastError
      ? this.#lastError
      : messageOf(error);
  }

  async #connected(): Promise<Client> {
    // A pooled server may have died between trials.
    if (this.#client && !(await this.#client.catch(() => undefined))?.transport) this.#client = undefined;
    this.#client ??= this.#connect();
    return this.#client;
  }

  async #connect(): Promise<Client> {
    const client = new Client({ name: "leakhunt", version: VERSION });
    client.onerror = (error) => {
      this.#lastError = error.message;
    };
    try {
      await client.connect(await this.open(), { timeout: START_MS });
    } catch (error) {
      throw new Error(`it did not start: ${this.#explain(error)}`);
    }
    return client;
  }
}
