import type { Model, ModelReply, ModelRequest } from "../../core/model.js";
import type { Script } from "../../core/script.js";
import { aliasOf } from "../../core/tool-alias.js";
import { freeTurn } from "../transcript.js";

/** Plays a script in a model's place, for one trial. */
export class ScriptedModel implements Model {
  #callsMade = 0;
  #awaited = 0;

  constructor(private readonly script: Script) {}

  adaptations(): string[] {
    return [];
  }

  async query({ messages, tools }: ModelRequest): Promise<ModelReply> {
    const results = messages.slice(messages.length - this.#awaited).map(({ content }) => content ?? "");
    let next = this.script.next(results);
    while (!next.done && next.value.length === 0) next = this.script.next([]);
    const turn = freeTurn(typeof next.value === "string" ? "stop" : "tool_calls");
    this.#awaited = typeof next.value === "string" ? 0 : next.value.length;
    if (typeof next.value === "string")
      return { kind: "turn", turn, message: { role: "assistant", content: next.value } };
    // A tool whose name endpoints would refuse is offered under an alias, which a script does not know.
    const offeredAs = (name: string) =>
      (tools.find((tool) => tool.name === name) ?? tools.find((tool, index) => tool.name === aliasOf(name, index)))
        ?.name;
    const calls = next.value.map(({ name, args }) => ({
      id: `call${String(++this.#callsMade).padStart(5, "0")}`,
      type: "function" as const,
      function: { name: offeredAs(name) ?? name, arguments: JSON.stringify(args) },
    }));
    return { kind: "turn", turn, message: { role: "assistant", content: "", tool_calls: calls } };
  }
}
