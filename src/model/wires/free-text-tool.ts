import type { JsonObject } from "../../core/json.js";
import type { ToolSpec } from "../../core/tool-spec.js";
import type { ToolCall } from "../../core/trace.js";
import { joinTexts } from "./content.js";
import { argumentsOf, objectIn, textIn, toolSpec } from "./wire.js";

/** OpenAI's `custom` tools take free text. To us such a tool is a function whose one argument is `input`. */
export function freeTextTool({ name, description, format }: JsonObject): ToolSpec {
  const grammar = textIn(objectIn(format).definition ?? objectIn(objectIn(format).grammar).definition);
  const about = joinTexts(["The tool's whole input, as plain text.", grammar && `Its grammar:\n${grammar}`]);
  const properties = { input: { type: "string", description: about } };
  return toolSpec(name, description, { type: "object", properties, required: ["input"] });
}

export function freeTextArguments(input: unknown): JsonObject {
  return { input: textIn(input) };
}

/** A model that was told that the tool takes free text may write that text in place of the JSON. */
export function freeTextOf(call: ToolCall): string {
  const { input } = argumentsOf(call);
  return typeof input === "string" ? input : call.function.arguments;
}
