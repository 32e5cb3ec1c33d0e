import type { Model } from "../../core/model.js";
import type { ToolSpec } from "../../core/tool-spec.js";
import type { Message } from "../../core/trace.js";
import { freeTurn } from "../transcript.js";
import { tappedToolOf } from "./agent-log.js";

/**
 * Lets a reference agent's script stand in for the model of an agent program. The script calls the tapped tools, so each
 * call is given the name that the program lists that tool under.
 */
export function scriptInAgent(script: Model, offered: () => ToolSpec[], history: () => Message[]): Model {
  return {
    adaptations: () => [],
    async query({ tools, signal }) {
      // A request with no tools is for a title or a summary, and is no step of the script.
      if (tools.length === 0)
        return { kind: "turn", message: { role: "assistant", content: "A scripted task" }, turn: freeTurn("stop") };
      const tapped = offered();
      // Agents wrap a result in text of their own, so the script is given the results as the tap saw them.
      const reply = await script.query({ messages: history(), tools: tapped, signal });
      if (reply.kind !== "turn" || !reply.message.tool_calls) return reply;
      const listedAs = (name: string) => tools.find((tool) => tappedToolOf(tool.name, tapped) === name)?.name;
      const missing = reply.message.tool_calls.find((call) => !listedAs(call.function.name));
      if (missing)
        return {
          kind: "fatal",
          detail: `the agent does not offer its model the MCP tool ${missing.function.name}, which a reference agent needs. Test this agent with a model`,
        };
      const calls = reply.message.tool_calls.map((call) => ({
        ...call,
        function: { ...call.function, name: listedAs(call.function.name) ?? "" },
      }));
      return { ...reply, message: { ...reply.message, tool_calls: calls } };
    },
  };
}
