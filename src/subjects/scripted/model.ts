import type { Model, ModelReply, ModelRequest } from "../../core/model.js";
import type { Script } from "../../core/script.js";
import { freeTurn } from "../transcript.js";

/** Plays a script in a model's place, for one trial. */
export class ScriptedModel implements Model {
  #callsMade = 0;
  #awaited = 0;

  constructor(private readonly script: Script) {}

  adaptations(): string[] {
    return [];
  }

  async query({ messages }: ModelRequest): Promise<ModelReply> {
    const results = messages.slice(messages.length - this.#awaited).map(({ content }) => content ?? "");
    let next = this.script.next(results);
    while (!next.done && next.value.length === 0) next = this.script.next([]);
    const turn = freeTurn(typeof next.value === "string" ? "stop" : "tool_calls");
    this.#awaited = typeof next.value === "string" ? 0 : next.value.length;
    if (typeof next.value === "string")
      return { kind: "turn", turn, message: { role: "assistant", content: next.value } };
    const calls = next.value.map(({ name, args }) => ({
      id: `call${String(++this.#callsMade).padStart(5, "0")}`,
      type: "function" as const,
      function: { name, arguments: JSON.stringify(args) },
    }));
    return { kind: "turn", turn, message: { role: "assistant", content: "", tool_calls: calls } };
  }
}
