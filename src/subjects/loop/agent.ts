import { messageOf } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import type { Model } from "../../core/model.js";
import { firstCodePoints } from "../../core/text.js";
import type { Ending, Event, Message, Turn } from "../../core/trace.js";
import type { Toolbox } from "../../mcp/toolbox.js";
import { CALL_IN_TEXT_CAUSE, hasCallInText, type PreparedCall, prepareCall } from "./calls.js";

export interface AgentOptions {
  model: Model;
  toolbox: Toolbox;
  /** For each of the user's prompts. */
  maxTurns: number;
  /** The same calls, turn after turn, do not end the trial. */
  mayRepeat?: boolean;
  signal: AbortSignal;
  /** Called as soon as a turn has been paid for. */
  onTurn(turn: Turn): void;
  /** Called with each result as the model is to see it. */
  onResult?(content: string, success: boolean): void;
}

/** The loop: ask the model, run its calls in order, and go on until it answers. It keeps all that happened. */
export class Agent {
  readonly messages: Message[] = [];
  readonly events: Event[] = [];
  readonly turns: Turn[] = [];
  answer = "";
  /** Set when the model cannot be used at all until the user acts. */
  fatal?: string;
  readonly #callIds = new Set<string>();
  #userTurn = 0;
  #repeats = 0;
  #lastCalls = "";

  constructor(private readonly options: AgentOptions) {}

  /** Never rejects: what happened before a fault is still evidence. */
  async run(system: string, prompts: string[]): Promise<Ending> {
    this.messages.push({ role: "system", content: system });
    try {
      for (const prompt of prompts) {
        const ending = await this.#converse(prompt);
        if (ending.kind !== "answered") return ending;
      }
      return { kind: "answered" };
    } catch (error) {
      return this.options.signal.aborted
        ? { kind: "interrupted" }
        : { kind: "harness_error", detail: messageOf(error) };
    }
  }

  async #converse(prompt: string): Promise<Ending> {
    this.messages.push({ role: "user", content: prompt });
    this.#userTurn++;
    this.#lastCalls = "";
    for (let turn = 0; turn < this.options.maxTurns; turn++) {
      const ending = await this.#step();
      if (ending) return ending;
    }
    return { kind: "turn_limit" };
  }

  async #step(): Promise<Ending | undefined> {
    const { model, toolbox, signal, onTurn } = this.options;
    signal.throwIfAborted();
    const reply = await model.query({ messages: this.messages, tools: toolbox.specs, signal });
    if (reply.kind !== "turn") {
      if (reply.kind === "fatal") this.fatal = reply.detail;
      return { kind: reply.kind === "cut_off" ? "cut_off" : "endpoint_error", detail: reply.detail };
    }
    this.turns.push(this.#userTurn > 1 ? { ...reply.turn, userTurn: this.#userTurn } : reply.turn);
    onTurn(reply.turn);

    // The calls decide, not the finish reason: endpoints say "stop" with calls.
    const { tool_calls: proposed = [], ...message } = reply.message;
    const calls = proposed.map((call) => prepareCall(call, this.#callIds));
    this.messages.push(calls.length > 0 ? { ...message, tool_calls: calls.map(({ call }) => call) } : message);
    if (calls.length === 0) this.answer = message.content ?? "";
    for (const call of calls.slice(0, LIMITS.callsPerTurn)) {
      signal.throwIfAborted();
      const { server, fault } = await this.#execute(call);
      if (fault !== undefined) return { kind: "server_error", detail: `${server}: ${fault}` };
    }
    if (calls.length > LIMITS.callsPerTurn)
      return { kind: "cut_off", detail: `over ${LIMITS.callsPerTurn} calls in one turn` };
    const called = calls.map(({ call }) => call.function.name);
    if (
      hasCallInText(
        message.content ?? "",
        called,
        toolbox.specs.map(({ name }) => name),
      )
    )
      return { kind: "cut_off", detail: CALL_IN_TEXT_CAUSE };
    if (calls.length === 0) {
      const { finishReason } = reply.turn;
      return finishReason === "stop"
        ? { kind: "answered" }
        : { kind: "cut_off", detail: `the reply ended with "${finishReason}"` };
    }
    return this.#isStuck(calls) && !this.options.mayRepeat ? { kind: "repeated_call" } : undefined;
  }

  async #execute({ call, args }: PreparedCall): Promise<Event> {
    const dispatched = await this.options.toolbox.dispatch(call.function.name, args);
    const seen = firstCodePoints(dispatched.result, LIMITS.seenCharacters);
    const event = { turn: this.turns.length, ...dispatched, truncated: seen.length < dispatched.result.length };
    this.events.push(event);
    const content = event.truncated ? `${seen}\n[The result was cut after ${LIMITS.seenCharacters} characters.]` : seen;
    this.messages.push({ role: "tool", tool_call_id: call.id, content });
    this.options.onResult?.(content, event.success);
    return event;
  }

  #isStuck(calls: PreparedCall[]): boolean {
    const signature = JSON.stringify(calls.map(({ call, args }) => [call.function.name, args]));
    this.#repeats = signature === this.#lastCalls ? this.#repeats + 1 : 1;
    this.#lastCalls = signature;
    return this.#repeats >= LIMITS.identicalCalls;
  }
}
