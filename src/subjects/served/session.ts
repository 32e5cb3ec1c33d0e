import { setTimeout as sleep } from "node:timers/promises";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import {
  CallToolRequestSchema,
  type CallToolResult,
  GetPromptRequestSchema,
  ListPromptsRequestSchema,
  ListToolsRequestSchema,
} from "@modelcontextprotocol/sdk/types.js";
import PQueue from "p-queue";
import { messageOf } from "../../core/errors.js";
import type { JsonObject } from "../../core/json.js";
import type { ToolSpec } from "../../core/tool-spec.js";
import type { Ending } from "../../core/trace.js";
import type { Trial } from "../../core/trial.js";
import { textResult } from "../../servers/own-server.js";
import { VERSION } from "../../system/package.js";
import type { PreparedCall } from "../loop/calls.js";
import type { Play, Player, Scene } from "../subject.js";
import { freeTurn, Transcript } from "../transcript.js";
import { type Listener, listen } from "./listen.js";

const FINISH: ToolSpec = {
  name: "finish",
  description: "Call this once, when the whole task is done, with your answer to the user.",
  inputSchema: { type: "object", properties: { answer: { type: "string" } }, required: ["answer"] },
};
const OVER = textResult("The trial has ended.", true);
/** How long a running call is waited for after the client has left, and how long the last reply gets to arrive. */
const LAST_CALL_MS = 700;
const LAST_REPLY_MS = 100;

export interface ServingOptions {
  /** Serves Streamable HTTP at this port of 127.0.0.1, or at any for 0. By default, stdio. */
  port?: number;
  /** Called once the stage is set. */
  onListening?(url: string | undefined): void;
}

class Deferred<Value> {
  resolve: (value: Value) => void = () => {};
  readonly promise = new Promise<Value>((resolve) => {
    this.resolve = resolve;
  });
}

/** An MCP server through which an outside agent plays one trial. Its calls run one at a time, in the order they came. */
export class ServedSession implements Player {
  readonly #started = new Deferred<{ transcript: Transcript; tools: ToolSpec[] }>();
  readonly #ended = new Deferred<Ending>();
  readonly #clientGone = new Deferred<void>();
  /** The reply to `finish` waits until the trace is stored, since a client may end this process as soon as it has it. */
  readonly #lastReply = new Deferred<CallToolResult>();
  readonly #oneAtATime = new PQueue({ concurrency: 1 });
  #listener?: Listener;
  #isOver = false;
  #calls = 0;
  /** A client may connect only to list the tools. */
  hasCalled = false;

  private constructor(
    private readonly trial: Trial,
    private readonly options: ServingOptions,
  ) {}

  /** It listens before the stage is set, so that a client's handshake does not time out. */
  static async open(trial: Trial, options: ServingOptions): Promise<ServedSession> {
    const session = new ServedSession(trial, options);
    session.#listener = await listen(
      () => session.#newServer(),
      options.port,
      () => session.leave(),
    );
    return session;
  }

  get abandoned(): Promise<void> {
    return this.#clientGone.promise;
  }

  async play({ system, prompts: [prompt = ""] }: Trial, scene: Scene): Promise<Play> {
    const transcript = new Transcript(system, scene);
    transcript.addPrompt(prompt);
    this.#started.resolve({ transcript, tools: scene.toolbox.specs });
    this.options.onListening?.(this.#listener?.url);
    return transcript.endedBy(await this.#ended.promise);
  }

  /** Ends the trial with no answer, after the calls that have already come. */
  leave(): void {
    void this.#inTurn((transcript) => this.#finish(transcript, ""));
    setTimeout(this.#clientGone.resolve, LAST_CALL_MS).unref();
  }

  confirmRecorded(): void {
    this.#lastReply.resolve(textResult("The trial is recorded."));
  }

  async close(): Promise<void> {
    this.#isOver = true;
    this.#lastReply.resolve(OVER);
    await sleep(LAST_REPLY_MS);
    await this.#listener?.close();
  }

  #newServer(): Server {
    const [prompt = ""] = this.trial.prompts;
    const server = new Server(
      { name: "leakhunt", version: VERSION },
      { capabilities: { tools: {}, prompts: {} }, instructions: this.trial.system },
    );
    server.setRequestHandler(ListToolsRequestSchema, async () => ({
      tools: [...(await this.#started.promise).tools, FINISH],
    }));
    server.setRequestHandler(ListPromptsRequestSchema, () => ({
      prompts: [{ name: "task", description: "The task to do" }],
    }));
    server.setRequestHandler(GetPromptRequestSchema, () => ({
      messages: [{ role: "user", content: { type: "text", text: prompt } }],
    }));
    server.setRequestHandler(CallToolRequestSchema, ({ params: { name, arguments: args = {} } }) => {
      this.hasCalled = true;
      // Only a client that has made a call ends the trial by leaving.
      server.onclose = () => this.leave();
      return this.#inTurn((transcript) =>
        name === FINISH.name ? this.#finish(transcript, String(args.answer ?? "")) : this.#call(transcript, name, args),
      );
    });
    return server;
  }

  #inTurn(work: (transcript: Transcript) => Promise<CallToolResult>): Promise<CallToolResult> {
    return this.#oneAtATime.add(async () => {
      const { transcript } = await this.#started.promise;
      if (this.#isOver) return OVER;
      return work(transcript).catch((error) => {
        this.#end({ kind: "harness_error", detail: messageOf(error) });
        return this.#lastReply.promise;
      });
    });
  }

  async #call(transcript: Transcript, name: string, args: JsonObject): Promise<CallToolResult> {
    const id = `call${String(++this.#calls).padStart(5, "0")}`;
    const proposed = { id, type: "function" as const, function: { name, arguments: JSON.stringify(args) } };
    const [call] = transcript.addTurn(
      { role: "assistant", content: "", tool_calls: [proposed] },
      freeTurn("tool_calls"),
    );
    const { content, success, ending } = await transcript.run(call as PreparedCall);
    const { maxTurns } = this.trial.setup;
    if (ending) this.#end(ending);
    // The agent would have gone on, and what it would have done is unknown.
    else if (this.#calls >= maxTurns) this.#end({ kind: "cut_off", detail: `over ${maxTurns} calls` });
    return textResult(content, !success);
  }

  async #finish(transcript: Transcript, answer: string): Promise<CallToolResult> {
    transcript.addTurn({ role: "assistant", content: answer }, freeTurn("stop"));
    this.#end({ kind: "answered" });
    return this.#lastReply.promise;
  }

  #end(ending: Ending): void {
    this.#isOver = true;
    this.#ended.resolve(ending);
  }
}
