import { fingerprint, type JsonObject } from "../../core/json.js";
import type { AssistantMessage, Message, ToolCall } from "../../core/trace.js";

/**
 * Keeps what a provider wants sent back and the agent's wire cannot carry: reasoning items, thought signatures and
 * thinking blocks.
 */
export class ProviderState {
  readonly #ofTurns = new Map<string, JsonObject>();
  readonly #ofCalls = new Map<string, JsonObject>();

  remember(history: Message[], message: AssistantMessage): void {
    const { role: _role, content: _content, tool_calls = [], provider_calls: _providerCalls, ...state } = message;
    this.#ofTurns.set(keyOf(message, history.filter(({ role }) => role === "assistant").length), state);
    for (const { id, type: _type, function: _function, ...callState } of tool_calls) this.#ofCalls.set(id, callState);
  }

  /** The agent's messages with this provider's state. Any state of the agent's own wire is left out. */
  restore(messages: Message[]): Message[] {
    let turns = 0;
    return messages.map((message) => {
      if (message.role !== "assistant") return message;
      const calls = message.tool_calls?.map((call) => this.#restoreCall(call));
      const state = this.#ofTurns.get(keyOf(message, turns++));
      return { ...state, role: "assistant", content: message.content, ...(calls && { tool_calls: calls }) };
    });
  }

  #restoreCall({ id, type, function: called }: ToolCall): ToolCall {
    return { ...this.#ofCalls.get(id), id, type, function: called };
  }
}

/** A turn is known by its first call. One that has none is known by its text and its place in the conversation. */
function keyOf({ tool_calls, content }: AssistantMessage, turnsBefore: number): string {
  return fingerprint(tool_calls?.[0]?.id ?? [turnsBefore, content?.trim() ?? ""]);
}
