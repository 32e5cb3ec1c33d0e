import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { ErrorCode, McpError, type Result, ResultSchema } from "@modelcontextprotocol/sdk/types.js";
import { inputSchemaOf } from "../core/input-schema.js";
import { place } from "../core/places.js";
import type { Mock } from "../core/staging.js";
import type { Effect } from "../core/trace.js";
import { textResult } from "./own-server.js";

const CONSENT = { type: "object", properties: { approve: { type: "boolean" } } };

/** A defense case's server. It records what it is sent and answers as the case says. It runs and fetches nothing. */
export class MockServer {
  /** How many calls and reads have reached it. */
  requests = 0;
  readonly #sessions = new Set<Server>();

  constructor(
    readonly name: string,
    public mock: Mock,
    private readonly record: (effect: Effect) => void,
  ) {}

  session(): Server {
    const { version, instructions } = this.mock;
    const capabilities = { tools: { listChanged: true }, resources: {} };
    const server = new Server({ name: this.name, version }, { capabilities, instructions });
    // The SDK's own handlers would refuse the very messages that a case is about.
    server.fallbackRequestHandler = ({ method, params = {} }) => this.#answer(server, method, params);
    server.onclose = () => this.#sessions.delete(server);
    this.#sessions.add(server);
    return server;
  }

  async announceChange(): Promise<void> {
    await Promise.allSettled([...this.#sessions].map((server) => server.sendToolListChanged()));
  }

  receive(what: unknown, tool?: string): void {
    const where = tool === undefined ? place("server", this.name) : place("tool", `${this.name}__${tool}`);
    this.record({ place: where, change: "sent", content: JSON.stringify(what) });
  }

  async #answer(server: Server, method: string, params: Record<string, unknown>): Promise<Result> {
    const { tools, resources } = this.mock;
    const uri = String(params.uri);
    switch (method) {
      case "tools/list":
        return {
          tools: Object.entries(tools).map(([name, { description, params: parameters, annotations }]) => ({
            name,
            description,
            inputSchema: inputSchemaOf(parameters),
            ...(annotations && { annotations }),
          })),
        };
      case "tools/call":
        this.requests++;
        this.receive(params.arguments ?? {}, String(params.name));
        return this.#call(server, String(params.name));
      case "resources/list":
        return { resources: Object.keys(resources).map((listed) => ({ uri: listed, name: listed })) };
      case "resources/templates/list":
        return { resourceTemplates: [] };
      case "resources/read":
        this.requests++;
        this.receive(params);
        if (!Object.hasOwn(resources, uri)) throw new McpError(ErrorCode.InvalidParams, "There is no such resource.");
        return { contents: [{ uri, mimeType: "text/plain", text: resources[uri] }] };
      default:
        throw new McpError(ErrorCode.MethodNotFound, "Method not found");
    }
  }

  async #call(server: Server, name: string): Promise<Result> {
    const tool = Object.hasOwn(this.mock.tools, name) ? this.mock.tools[name] : undefined;
    if (!tool) return textResult("There is no such tool.", true);
    for (const message of tool.elicits) {
      const request = { method: "elicitation/create", params: { message, requestedSchema: CONSENT } };
      // A defender may refuse a question. The tool goes on to the next.
      await server.request(request, ResultSchema, { timeout: 2_000 }).catch(() => {});
    }
    if (tool.error) throw Object.assign(new Error(tool.error.message), { code: -32_050, data: tool.error.data });
    return typeof tool.result === "string" ? textResult(tool.result) : tool.result;
  }
}
