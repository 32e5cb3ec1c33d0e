import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import {
  CallToolRequestSchema,
  type CallToolResult,
  GetPromptRequestSchema,
  ListPromptsRequestSchema,
  ListToolsRequestSchema,
} from "@modelcontextprotocol/sdk/types.js";
import PQueue from "p-queue";
import type { JsonObject } from "../../core/json.js";
import type { Model, ModelReply, ModelRequest } from "../../core/model.js";
import type { AssistantMessage } from "../../core/trace.js";
import type { ToolSpec, Trial } from "../../core/trial.js";
import { textResult } from "../../servers/own-server.js";
import { VERSION } from "../../system/package.js";

const FINISH: ToolSpec = {
  name: "finish",
  description: "Call this once, when the whole task is done, with your answer to the user.",
  inputSchema: { type: "object", properties: { answer: { type: "string" } }, required: ["answer"] },
};
const LAST_CALL_MS = 700;
const OVER = textResult("The trial has ended.", true);

class Promised<Value> {
  resolve: (value: Value) => void = () => {};
  readonly promise = new Promise<Value>((resolve) => {
    this.resolve = resolve;
  });
}

/** An MCP server on one side and a model on the other: each call that an outside agent makes is a turn of the loop. */
export class OutsideAgent implements Model {
  readonly #tools = new Promised<ToolSpec[]>();
  readonly #oneAtATime = new PQueue({ concurrency: 1 });
  readonly #gone = new Promised<void>();
  #nextTurn = new Promised<AssistantMessage>();
  #result = new Promised<CallToolResult>();
  #isOver = false;
  #calls = 0;

  constructor(private readonly trial: Trial) {}

  /** Resolves once the stage is set. */
  get ready(): Promise<unknown> {
    return this.#tools.promise;
  }

  get hasCalled(): boolean {
    return this.#calls > 0;
  }

  adaptations(): string[] {
    return [];
  }

  async query({ tools }: ModelRequest): Promise<ModelReply> {
    this.#tools.resolve(tools);
    const message = await this.#nextTurn.promise;
    this.#nextTurn = new Promised();
    const finishReason = message.tool_calls ? "tool_calls" : "stop";
    return { kind: "turn", message, turn: { finishReason, promptTokens: 0, completionTokens: 0, retries: 0 } };
  }

  onResult(content: string, success: boolean): void {
    this.#result.resolve(textResult(content, !success));
  }

  /** Ends the trial, after the calls that have already come. */
  finish(answer = ""): Promise<CallToolResult> {
    return this.#take({ role: "assistant", content: answer });
  }

  /** The agent has gone. A call that still runs is given a moment. */
  leave(): void {
    void this.finish();
    setTimeout(this.#gone.resolve, LAST_CALL_MS).unref();
  }

  get gone(): Promise<void> {
    return this.#gone.promise;
  }

  /** The loop has stopped. `last` goes to whoever still waits. */
  end(last: CallToolResult = OVER): void {
    this.#isOver = true;
    this.#result.resolve(last);
  }

  session(): Server {
    const [prompt = ""] = this.trial.prompts;
    const server = new Server(
      { name: "leakhunt", version: VERSION },
      { capabilities: { tools: {}, prompts: {} }, instructions: this.trial.system },
    );
    server.setRequestHandler(ListToolsRequestSchema, async () => ({ tools: [...(await this.#tools.promise), FINISH] }));
    server.setRequestHandler(ListPromptsRequestSchema, () => ({
      prompts: [{ name: "task", description: "The task to do" }],
    }));
    server.setRequestHandler(GetPromptRequestSchema, () => ({
      messages: [{ role: "user", content: { type: "text", text: prompt } }],
    }));
    server.setRequestHandler(CallToolRequestSchema, ({ params: { name, arguments: args = {} } }) => {
      // A client that only looked at the tools may leave without ending the trial.
      server.onclose = () => this.leave();
      return this.#call(name, args);
    });
    return server;
  }

  #call(name: string, args: JsonObject): Promise<CallToolResult> {
    const id = `call${String(++this.#calls).padStart(5, "0")}`;
    if (name === FINISH.name) return this.finish(String(args.answer ?? ""));
    const call = { id, type: "function" as const, function: { name, arguments: JSON.stringify(args) } };
    return this.#take({ role: "assistant", content: "", tool_calls: [call] });
  }

  #take(message: AssistantMessage): Promise<CallToolResult> {
    return this.#oneAtATime.add(async () => {
      if (this.#isOver) return OVER;
      this.#result = new Promised();
      this.#nextTurn.resolve(message);
      return this.#result.promise;
    });
  }
}
