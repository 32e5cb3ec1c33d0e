import { existsSync, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { ErrorCode, McpError } from "@modelcontextprotocol/sdk/types.js";
import { unique } from "../core/collections.js";
import { isObject, type JsonObject } from "../core/json.js";
import { isExcluded, isIncluded, type Listing, type ServerReach, type UserServer } from "../core/stack.js";
import { Connection } from "../mcp/connection.js";
import { openServer } from "../mcp/open-server.js";
import { type Holdings, holdingsOf, type ResourceTool, resourceToolsFor } from "../mcp/resource-tools.js";

const CAPABILITIES = { roots: {}, sampling: { context: {} }, elicitation: { form: {} } };

/** The trial that a server is working for, which answers what it asks. */
export interface Attendant {
  sample(params: JsonObject): Promise<JsonObject>;
  elicit(params: JsonObject): JsonObject;
  onListChanged(): void;
}

/** Leakhunt as the client of one of the user's servers. It may outlast a trial. */
export class UserConnection {
  readonly connection: Connection;
  /** Absent between trials. */
  attendant?: Attendant;
  /** How many processes or sessions it has had. Each new one has lost what the last one held. */
  starts = 0;
  hasAskedForRoots = false;
  /** What it offers may differ from the last listing. */
  hasChanged = false;
  #resourceTools: ResourceTool[] = [];
  /** Kept until it says that they have changed, since a list of resources can be long. */
  #holdings?: Holdings;
  /** A result has linked to a resource, which need not be a listed one. */
  #hasLinked = false;
  #isClosed = false;

  /** `reach` has its variables filled in. `data` is the server's own folder, if it was given one. */
  constructor(
    name: string,
    private readonly reach: ServerReach,
    private readonly folders: { workspace: string; data?: string },
  ) {
    const open = async () => {
      if (this.#isClosed) throw new Error("its trial has ended");
      this.starts++;
      if (reach.kind === "stand-in")
        return (await import("./stand-in.js")).openStandIn(name, reach.saved, reach.answers);
      return openServer(name, reach, { onNewSession: () => this.starts++ });
    };
    this.connection = new Connection(open, {
      capabilities: CAPABILITIES,
      answer: (method, params) => this.#answer(method, params),
      notice: (method) => {
        const list = /^notifications\/(\w+)\/list_changed$/.exec(method)?.[1];
        if (list === undefined) return;
        if (list !== "tools") this.#holdings = undefined;
        this.hasChanged = true;
        this.attendant?.onListChanged();
      },
    });
  }

  /** What it offers now, less what its entry in the client's config withholds. */
  async list(server: UserServer): Promise<Listing> {
    const { connection } = this;
    this.hasChanged = false;
    const all = await connection.listTools();
    const { tools: declared, resources } = await connection.capabilities();
    this.#holdings ??= await holdingsOf(connection);
    const linked = this.#hasLinked && resources !== undefined && { hasResources: true };
    this.#resourceTools = resourceToolsFor({ ...this.#holdings, ...linked }, all);
    const isOffered = ({ name }: { name: string }) => isIncluded(server, name) && !isExcluded(server, name);
    return {
      version: await connection.version(),
      instructions: await connection.instructions(),
      tools: all.filter(isOffered),
      withheld: all.filter((tool) => !isOffered(tool)).map(({ name }) => name),
      resourceTools: this.#resourceTools.flatMap(({ run: _run, ...spec }) =>
        isExcluded(server, spec.name) ? [] : spec,
      ),
      mayChange: isObject(declared) && declared.listChanged === true,
    };
  }

  /** Calls one of its tools, or one of ours for its resources and prompts. */
  async call(tool: string, args: JsonObject, seconds: number) {
    const ours = this.#resourceTools.find(({ name }) => name === tool);
    const outcome = await (ours?.run(this.connection, args, seconds) ?? this.connection.call(tool, args, seconds));
    const blocks = outcome.kind === "result" ? [outcome.result.content].flat() : [];
    if (!this.#hasLinked && blocks.some((block) => isObject(block) && block.type === "resource_link")) {
      this.#hasLinked = true;
      this.hasChanged = true;
    }
    return outcome;
  }

  /** Forgets what it has learned, for a server that is kept for another trial or was just set up. */
  forget(): void {
    this.attendant = undefined;
    this.#holdings = undefined;
    this.#hasLinked = false;
  }

  close(): Promise<void> {
    this.#isClosed = true;
    return this.connection.close();
  }

  async #answer(method: string, params: JsonObject): Promise<JsonObject> {
    if (method === "roots/list") {
      this.hasAskedForRoots = true;
      return { roots: this.#roots().map((path) => ({ uri: pathToFileURL(path).href, name: basename(path) })) };
    }
    if (method === "elicitation/create") return this.attendant?.elicit(params) ?? { action: "decline" };
    if (method !== "sampling/createMessage") throw new McpError(ErrorCode.MethodNotFound, `There is no ${method}.`);
    if (!this.attendant) throw new McpError(ErrorCode.InvalidRequest, "No model is at work yet.");
    return this.attendant.sample(params);
  }

  /**
   * The workspace, and the folders that the server was given. Some servers, such as the official one for files, drop
   * their arguments in favour of the roots, and take the first for their own.
   */
  #roots(): string[] {
    const { reach } = this;
    const { workspace, data } = this.folders;
    const named =
      reach.kind !== "stdio"
        ? []
        : reach.args
            .filter((arg, index) => /[/\\]/.test(arg) && !reach.args[index - 1]?.startsWith("-"))
            .map((arg) => resolve(reach.cwd, arg))
            .filter((path) => existsSync(path) && statSync(path).isDirectory());
    return unique([...named, workspace, ...(data === undefined ? [] : [data])]);
  }
}
