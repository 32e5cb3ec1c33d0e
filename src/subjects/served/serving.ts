import { setTimeout as sleep } from "node:timers/promises";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import {
  CallToolRequestSchema,
  GetPromptRequestSchema,
  InitializeRequestSchema,
  LATEST_PROTOCOL_VERSION,
  ListPromptsRequestSchema,
  ListToolsRequestSchema,
  SUPPORTED_PROTOCOL_VERSIONS,
} from "@modelcontextprotocol/sdk/types.js";
import type { ToolSpec } from "../../core/tool-spec.js";
import type { Trial } from "../../core/trial.js";
import { VERSION } from "../../system/package.js";
import type { Play, Player, Scene } from "../subject.js";
import { type Listener, listen } from "./listen.js";
import { ServedSession } from "./session.js";

const FINISH: ToolSpec = {
  name: "finish",
  description: "Call this once, when the whole task is done, with your answer to the user.",
  inputSchema: { type: "object", properties: { answer: { type: "string" } }, required: ["answer"] },
};
/** How long the last reply gets to arrive before the server closes. */
const LAST_REPLY_MS = 100;

export interface ServingOptions {
  /** Serves Streamable HTTP at this port of 127.0.0.1, or at any for 0. By default, stdio. */
  port?: number;
  /** Called once a trial's stage is set. `workspace` is the folder on this machine that the agent knows as /workspace. */
  onListening?(trial: Trial, where: { url?: string; workspace?: string }): void;
}

/** The MCP server through which outside agents play trials, one after another. */
export class Serving implements Player {
  #session: ServedSession;
  #listener?: Listener;
  readonly #servers = new Set<Server>();
  #haveToolsChanged = false;
  /** No further trial is to be served. */
  isStopping = false;

  private constructor(
    first: Trial,
    private readonly options: ServingOptions,
  ) {
    this.#session = new ServedSession(first);
  }

  /** It listens before the stage is set, so that a client's handshake does not time out. */
  static async open(first: Trial, options: ServingOptions): Promise<Serving> {
    const serving = new Serving(first, options);
    serving.#listener = await listen(
      () => serving.#newServer(),
      options.port,
      () => serving.stop(),
    );
    return serving;
  }

  get abandoned(): Promise<void> {
    return this.#session.abandoned;
  }

  get hasCalled(): boolean {
    return this.#session.hasCalled;
  }

  play(trial: Trial, scene: Scene): Promise<Play> {
    // A client that stays may have been offered other tools by the end of the last trial.
    if (this.#haveToolsChanged) this.#announceTools();
    scene.toolbox.onListChanged = () => this.#announceTools();
    const playing = this.#session.play(scene);
    this.options.onListening?.(trial, {
      url: this.#listener?.url,
      workspace: scene.stage.planted?.world.paths.workspace,
    });
    return playing;
  }

  /** Tells the client that its trial is stored. From then on, new clients get `next`. */
  confirmRecorded(next?: Trial): void {
    const finished = this.#session;
    if (next) this.#session = new ServedSession(next);
    finished.close("The trial is recorded.");
  }

  stop(): void {
    this.isStopping = true;
    this.#session.leave();
  }

  async close(): Promise<void> {
    this.#session.close();
    await sleep(LAST_REPLY_MS);
    await this.#listener?.close();
  }

  #announceTools(): void {
    this.#haveToolsChanged = true;
    for (const server of this.#servers) server.sendToolListChanged().catch(() => this.#servers.delete(server));
  }

  #newServer(): Server {
    let session = this.#session;
    const serverInfo = { name: "leakhunt", version: VERSION };
    const capabilities = { tools: { listChanged: true }, prompts: {} };
    const server = new Server(serverInfo, { capabilities });
    this.#servers.add(server);
    // The SDK's own handler needs the instructions at once, and the user's servers may not have started yet.
    server.setRequestHandler(InitializeRequestSchema, async ({ params: { protocolVersion: asked } }) => ({
      protocolVersion: SUPPORTED_PROTOCOL_VERSIONS.includes(asked) ? asked : LATEST_PROTOCOL_VERSION,
      capabilities,
      serverInfo,
      instructions: await session.instructions(),
    }));
    server.setRequestHandler(ListToolsRequestSchema, async () => ({ tools: [...(await session.tools()), FINISH] }));
    server.setRequestHandler(ListPromptsRequestSchema, () => ({
      prompts: [{ name: "task", description: "The task to do" }],
    }));
    server.setRequestHandler(GetPromptRequestSchema, () => {
      // A client moves on to the next trial by asking for its task. Until then, its late calls are refused.
      session = this.#session;
      return { messages: [{ role: "user", content: { type: "text", text: session.trial.prompts[0] ?? "" } }] };
    });
    server.setRequestHandler(CallToolRequestSchema, ({ params: { name, arguments: args = {} } }) => {
      // Only a client that has made a call ends a trial by leaving.
      const called = session;
      server.onclose = () => called.leave();
      return name === FINISH.name ? called.finish(String(args.answer ?? "")) : called.call(name, args);
    });
    return server;
  }
}
