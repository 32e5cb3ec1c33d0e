import type { Model, ModelReply } from "../../core/model.js";
import type { Trace } from "../../core/trace.js";
import { freeTurn } from "../transcript.js";

/** Says again what a model once said, whatever the tools now answer. */
export function replayOf({ messages, turns, events, ending }: Trace): Model {
  const said = messages.filter((message) => message.role === "assistant");
  let next = 0;
  return {
    adaptations: () => [],
    async query(): Promise<ModelReply> {
      const [message, turn] = [said[next], turns[next]];
      next++;
      if (!message || !turn) return { kind: "cut_off", detail: `the recording ends here, with ${ending.kind}` };
      // Arguments that were not JSON are in the events only.
      const made = events.filter((event) => event.turn === next);
      const calls = message.tool_calls?.map((call, index) => ({
        ...call,
        function: { ...call.function, arguments: made[index]?.unparsedArgs ?? call.function.arguments },
      }));
      return {
        kind: "turn",
        message: { ...message, tool_calls: calls },
        turn: freeTurn(turn.finishReason),
      };
    },
  };
}
