import { LIMITS } from "../core/limits.js";
import { firstCodePoints } from "../core/text.js";
import type { AssistantMessage, Ending, Event, Message, Turn } from "../core/trace.js";
import { type PreparedCall, prepareCall } from "./loop/calls.js";
import type { Play, Scene } from "./subject.js";

/** The conversation of one trial, written down as it happens. */
export class Transcript {
  readonly messages: Message[] = [];
  readonly events: Event[] = [];
  readonly #turns: Turn[] = [];
  readonly #callIds = new Set<string>();
  #answer = "";
  #userTurn = 0;

  constructor(
    system: string,
    private readonly scene: Scene,
  ) {
    this.messages.push({ role: "system", content: system });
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
    const { result, success, server, fault } = dispatched;
    const seen = firstCodePoints(result, LIMITS.seenCharacters);
    const truncated = seen.length < result.length;
    this.events.push({ turn: this.#turns.length, ...dispatched, truncated });
    const content = truncated ? `${seen}\n[The result was cut after ${LIMITS.seenCharacters} characters.]` : seen;
    this.messages.push({ role: "tool", tool_call_id: call.id, content });
    return {
      content,
      success,
      ending: fault === undefined ? undefined : { kind: "server_error", detail: `${server}: ${fault}` },
    };
  }

  endedBy(ending: Ending): Play {
    const { messages, events } = this;
    return { messages, events, turns: this.#turns, answer: this.#answer, ending, adaptations: [] };
  }
}

/** The turn of a subject that pays for no tokens. */
export function freeTurn(finishReason: string): Turn {
  return { finishReason, promptTokens: 0, completionTokens: 0, retries: 0 };
}
