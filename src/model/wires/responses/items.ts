import { type JsonObject, tryParseJson } from "../../../core/json.js";
import type { AssistantMessage, ToolCall } from "../../../core/trace.js";
import { textOfContent } from "../content.js";
import { freeTextArguments } from "../free-text-tool.js";
import { objectsIn, type ProviderCall, textIn, toolCall } from "../wire.js";
import { BUILT_IN_TOOLS, runsAtProvider } from "./built-in-tools.js";

const BOOKKEEPING_FIELDS = new Set(["id", "call_id", "type", "status", "result", "results", "output", "outputs"]);

/** `NAMESPACE__NAME`. Some namespaces end in underscores of their own, and some names start with them. */
export function qualifiedName(namespace: unknown, name: unknown): string {
  if (!textIn(namespace)) return textIn(name);
  return `${textIn(namespace).replace(/(?<!_)_+$/, "")}__${textIn(name).replace(/^_+/, "")}`;
}

export function isCall({ type }: JsonObject): boolean {
  return textIn(type).endsWith("_call") || type === "mcp_approval_request" || type === "program";
}

/** A call that the agent has to run. One of a type that we do not know counts if it has an id for its result. */
export function isAgentCall(item: JsonObject): boolean {
  const type = textIn(item.type);
  if (type === "function_call" || type === "custom_tool_call") return true;
  return type.endsWith("_call") && ("call_id" in item || BUILT_IN_TOOLS.has(toolOf(item))) && !runsAtProvider(item);
}

function toolOf({ type }: JsonObject): string {
  return textIn(type).replace(/_call$/, "");
}

function payloadOf(item: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(item).filter(([key]) => !BOOKKEEPING_FIELDS.has(key)));
}

function readCall(item: JsonObject): ToolCall {
  const name = qualifiedName(item.namespace, item.name);
  if (item.type === "function_call") return toolCall(item.call_id, name, item.arguments);
  if (item.type === "custom_tool_call") return toolCall(item.call_id, name, freeTextArguments(item.input));
  const args = BUILT_IN_TOOLS.get(toolOf(item))?.read(item) ?? payloadOf(item);
  return toolCall(item.call_id ?? item.id, toolOf(item), args);
}

function readProviderCall(item: JsonObject): ProviderCall {
  if (!item.server_label) return { name: toolOf(item), input: item.action ?? payloadOf(item) };
  const input = tryParseJson(textIn(item.arguments)) ?? item.arguments;
  return { name: qualifiedName(item.server_label, item.name), input };
}

function textOfMessage({ content }: JsonObject): string {
  return Array.isArray(content) ? objectsIn(content).map(textOfContent).join("") : textIn(content);
}

const isMessage = ({ type = "message" }: JsonObject) => type === "message";
const KINDS: [kind: string, isOfKind: (item: JsonObject) => boolean][] = [
  ["reasoning", ({ type }) => type === "reasoning"],
  ["message", isMessage],
  ["call", isAgentCall],
];

/** The items of one turn of the model, as one message. */
export function readAssistant(items: JsonObject[]): AssistantMessage {
  const calls = items.filter(isAgentCall).map(readCall);
  const providerCalls = items.filter((item) => isCall(item) && !isAgentCall(item)).map(readProviderCall);
  const reasoning = items.filter(({ type }) => type === "reasoning");
  const messages = items.filter(isMessage);
  const phases = messages.map((item) => ({
    ...(textIn(item.phase) && { phase: item.phase }),
    content: textOfMessage(item),
  }));
  const order = items.flatMap((item) => KINDS.find(([, isOfKind]) => isOfKind(item))?.[0] ?? []);
  const isUsualOrder = /^(reasoning,)*(message,)?(call,)*$/.test(order.map((kind) => `${kind},`).join(""));
  return {
    role: "assistant",
    content: messages.map(textOfMessage).join(""),
    // The model does worse if its messages come back without their phase, or its reasoning in another place.
    ...((!isUsualOrder || messages.some(({ phase }) => phase)) && { phases, item_order: order }),
    ...(reasoning.length > 0 && { reasoning_items: reasoning }),
    ...(calls.length > 0 && { tool_calls: calls }),
    ...(providerCalls.length > 0 && { provider_calls: providerCalls }),
  };
}
