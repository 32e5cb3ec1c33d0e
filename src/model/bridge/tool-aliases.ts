import { fingerprint } from "../../core/json.js";
import type { AssistantMessage } from "../../core/trace.js";
import { type AgentRequest, forcedChoice, forcedName } from "../wires/wire.js";

/** The names that every provider takes. */
const PORTABLE_NAME = /^[A-Za-z_][\w-]{0,63}$/;

/** An alias depends on the name alone, so it stays the same from one request to the next. */
function aliasOf(name: string): string {
  if (PORTABLE_NAME.test(name)) return name;
  // The end of a long name says what the tool does. Its start is a prefix that many tools share.
  const readable = name
    .replace(/[^\w-]/g, "_")
    .slice(-54)
    .replace(/^(?![A-Za-z_])/, "_");
  return `${readable}_${fingerprint(name).slice(0, 8)}`;
}

function renameCalls(message: AssistantMessage, rename: (name: string) => string): AssistantMessage {
  if (!message.tool_calls) return message;
  const calls = message.tool_calls.map((call) => ({
    ...call,
    function: { ...call.function, name: rename(call.function.name) },
  }));
  return { ...message, tool_calls: calls };
}

/** A request with an alias for each tool name that an endpoint might refuse, and the way back for its reply. */
export function aliasTools({ messages, tools, settings }: AgentRequest) {
  const names = new Map<string, string>();
  const alias = (name: string) => {
    const portable = aliasOf(name);
    names.set(portable, name);
    return portable;
  };
  const forced = forcedName(settings.tool_choice);
  const aliased: AgentRequest = {
    messages: messages.map((message) => (message.role === "assistant" ? renameCalls(message, alias) : message)),
    tools: tools.map((tool) => ({ ...tool, name: alias(tool.name) })),
    settings: { ...settings, ...(forced && { tool_choice: forcedChoice(alias(forced)) }) },
  };
  const restoreNames = (message: AssistantMessage) => renameCalls(message, (name) => names.get(name) ?? name);
  return { aliased, restoreNames };
}
