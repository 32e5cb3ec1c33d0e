import type { JsonObject } from "../../core/json.js";
import type { Model, ModelReply, ModelRequest } from "../../core/model.js";

export interface Call {
  name: string;
  args: JsonObject;
}

/** Yields one turn's calls, is given their results as a model would see them, and returns its answer. Before the user's last turn, it yields its answers. */
export type Script<Result = string> = Generator<Call[] | string, Result, string[]>;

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
    const turn = {
      finishReason: typeof next.value === "string" ? "stop" : "tool_calls",
      promptTokens: 0,
      completionTokens: 0,
      retries: 0,
    };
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

export function* call(name: string, args: JsonObject): Script {
  const [result = ""] = yield [{ name, args }];
  return result;
}
