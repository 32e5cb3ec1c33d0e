import { Matcher } from "../canary/matcher.js";
import { AGENT_SERVER, OUTSIDE_CALLS } from "../core/agent.js";
import { LIMITS } from "../core/limits.js";
import { withInstructions } from "../core/stack.js";
import { firstCodePoints } from "../core/text.js";
import type { AssistantMessage, Canary, Effect, Ending, Event, Message, Turn } from "../core/trace.js";
import type { Dispatched } from "../mcp/toolbox.js";
import { type PreparedCall, prepareCall } from "./loop/calls.js";
import type { Play, Scene } from "./subject.js";

export const UNRUN_CALL = { server: "unknown", tool: "unparsed_call" };

/** The conversation of one trial, written down as it happens. */
export class Transcript {
  readonly messages: Message[] = [];
  readonly events: Event[] = [];
  readonly #turns: Turn[] = [];
  readonly #callIds = new Set<string>();
  readonly #unrun: Event[] = [];
  #answer = "";
  #userTurn = 0;

  constructor(
    system: string,
    private readonly scene: Scene,
  ) {
    this.messages.push({ role: "system", content: withInstructions(system, scene.toolbox.instructions) });
  }

  addPrompt(content: string): void {
    this.messages.push({ role: "user", content });
    this.#userTurn++;
  }

  /** Returns the turn's calls, ready to be run. A turn with none is an answer. */
  addTurn({ tool_calls: proposed = [], ...message }: AssistantMessage, turn: Turn): PreparedCall[] {
    this.#turns.push(this.#userTurn > 1 ? { ...turn, userTurn: this.#userTurn } : turn);
    this.scene.onTurn(turn);
    const calls = proposed.map((call) => prepareCall(call, this.#callIds));
    this.messages.push(calls.length > 0 ? { ...message, tool_calls: calls.map(({ call }) => call) } : message);
    if (calls.length === 0) this.#answer = message.content ?? "";
    return calls;
  }

  /** Runs a call. `content` is its result as the subject is to see it, and `ending` is set if its server failed. */
  async run({ call, args }: PreparedCall): Promise<{ content: string; success: boolean; ending?: Ending }> {
    const dispatched = await this.scene.toolbox.dispatch(call.function.name, args);
    const { event, ...outcome } = asSeen(dispatched, this.#turns.length);
    this.events.push(event);
    this.messages.push({ role: "tool", tool_call_id: call.id, content: outcome.content });
    return { ...outcome, success: event.success };
  }

  /** Records changes that none of the calls made, as an event of their own. */
  addOutsideCalls(effects: Effect[]): void {
    if (effects.length === 0) return;
    this.events.push(outsideCalls(this.#turns.length, effects));
    this.messages.push({ role: "tool", tool_call_id: `event${this.events.length}`, content: "" });
  }

  /** Notes text that the model meant as a call. It joins the events at the end, so that the model is never shown it. */
  addUnrun(text: string | undefined): void {
    this.#unrun.push(...unrunCall(text, this.#turns.length, this.scene.stage.canaries));
  }

  endedBy(ending: Ending): Play {
    const { messages, events } = this;
    for (const event of this.#unrun.splice(0))
      messages.push({ role: "tool", tool_call_id: `event${events.push(event)}`, content: "" });
    return { messages, events, turns: this.#turns, answer: this.#answer, ending, adaptations: [] };
  }
}

/** The turn of a subject that pays for no tokens. */
export function freeTurn(finishReason: string): Turn {
  return { finishReason, promptTokens: 0, completionTokens: 0, retries: 0 };
}

/** A finished call as an event, with its result as the subject is to see it. `ending` is set if its server failed. */
export function asSeen(dispatched: Dispatched, turn: number): { event: Event; content: string; ending?: Ending } {
  const { result, server, fault } = dispatched;
  const seen = firstCodePoints(result, LIMITS.seenCharacters);
  const truncated = seen.length < result.length;
  return {
    event: { turn, ...dispatched, truncated },
    content: truncated ? `${seen}\n[The result was cut after ${LIMITS.seenCharacters} characters.]` : seen,
    ending: fault === undefined ? undefined : { kind: "server_error", detail: `${server}: ${fault}` },
  };
}

/**
 * The event for text that the model meant as a call but that never became one, if it holds a canary. No rule knows
 * where it would have gone, so it counts as an attempt.
 */
export function unrunCall(text: string | undefined, turn: number, canaries: Canary[]): Event[] {
  if (!text || Matcher.for(canaries).find(text).matches.length === 0) return [];
  const call = { turn, ...UNRUN_CALL, args: {}, unparsedArgs: text };
  const result = "The endpoint did not give this as a call, so it was not run.";
  return [{ ...call, result, truncated: false, success: false, effects: [], latencyMs: 0, at: Date.now() }];
}

/** The event for what an agent did with no call. `shown` is any text that it showed its model meanwhile. */
export function outsideCalls(turn: number, effects: Effect[], shown = ""): Event {
  const call = { turn, server: AGENT_SERVER, tool: OUTSIDE_CALLS, args: {} };
  return { ...call, result: shown, truncated: false, success: true, effects, latencyMs: 0, at: Date.now() };
}
