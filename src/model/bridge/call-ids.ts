import { fingerprint } from "../../core/json.js";
import type { AssistantMessage, Message } from "../../core/trace.js";

/** The ids of one trial's calls. Results are matched to calls by id, and some endpoints repeat ids or give none. */
export class CallIds {
  readonly #used = new Set<string>();

  /** An agent may bring calls that never crossed this bridge, such as examples or a resumed session. */
  reserve(messages: Message[]): void {
    for (const message of messages) {
      if (message.role === "assistant") for (const { id } of message.tool_calls ?? []) this.#used.add(id);
    }
  }

  makeUnique(message: AssistantMessage): AssistantMessage {
    if (!message.tool_calls) return message;
    return { ...message, tool_calls: message.tool_calls.map((call) => ({ ...call, id: this.#claim(call.id) })) };
  }

  #claim(wanted: string): string {
    let id = wanted;
    // Nine letters or digits is the one form that every provider accepts.
    for (let salt = 0; id === "" || this.#used.has(id); salt++) id = fingerprint([this.#used.size, salt]).slice(0, 9);
    this.#used.add(id);
    return id;
  }
}
