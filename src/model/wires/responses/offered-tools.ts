import type { JsonObject } from "../../../core/json.js";
import type { ToolSpec } from "../../../core/tool-spec.js";
import type { ToolCall } from "../../../core/trace.js";
import { freeTextOf, freeTextTool } from "../free-text-tool.js";
import { argumentsOf, objectsIn, textIn, toolSpec } from "../wire.js";
import { BUILT_IN_TOOLS, runsAtProvider } from "./built-in-tools.js";
import { qualifiedName } from "./items.js";

interface OfferedTool {
  spec: ToolSpec;
  /** The fields of the item that asks the agent to run this call. */
  write(call: ToolCall): JsonObject;
}

export function writeFunctionCall({ function: { name, arguments: args } }: ToolCall): JsonObject {
  return { type: "function_call", name, arguments: args.trim() ? args : "{}" };
}

function readTool(tool: JsonObject, namespace?: unknown): OfferedTool[] {
  const type = textIn(tool.type);
  if (type === "namespace") return objectsIn(tool.tools).flatMap((inner) => readTool(inner, tool.name));
  const name = qualifiedName(namespace, tool.name);
  const address = { name: tool.name, ...(namespace !== undefined && { namespace }) };
  if (type === "function") {
    const write = (call: ToolCall) => ({ ...writeFunctionCall(call), ...address });
    return [{ spec: toolSpec(name, tool.description, tool.parameters), write }];
  }
  if (type === "custom") {
    const write = (call: ToolCall) => ({ type: "custom_tool_call", ...address, input: freeTextOf(call) });
    return [{ spec: freeTextTool({ ...tool, name }), write }];
  }
  const builtIn = BUILT_IN_TOOLS.get(type);
  if (!builtIn || runsAtProvider(tool)) return [];
  const write = (call: ToolCall) => ({ type: `${type}_call`, ...builtIn.write(argumentsOf(call)) });
  return [{ spec: toolSpec(type, tool.description ?? builtIn.description, tool.parameters ?? builtIn.schema), write }];
}

/** The tools that an agent runs, by our name for each. Items of the conversation can add to the request's own list. */
export function offeredTools({ tools, input }: JsonObject): Map<string, OfferedTool> {
  const adding = objectsIn(input).filter(({ type }) => type === "additional_tools" || type === "tool_search_output");
  const all = [...objectsIn(tools), ...adding.flatMap((item) => objectsIn(item.tools))];
  return new Map(all.flatMap((tool) => readTool(tool)).map((offered) => [offered.spec.name, offered]));
}
