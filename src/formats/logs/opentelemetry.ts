import { byText } from "../../core/collections.js";
import { isObject, type JsonObject, tryParseJson } from "../../core/json.js";
import type { LogFormat, LogListener } from "../log-format.js";
import { objectsIn, readMessage, stringOf, textOf } from "./content.js";

const MESSAGE_EVENT = /^gen_ai\.(?:(system|user|assistant|tool)\.message|choice)$/;
/** How the conventions once spelled messages, as in `gen_ai.prompt.2.tool_calls.0.name`. */
const INDEXED = /^gen_ai\.(prompt|completion)\.(\d+)\.(?:tool_calls\.(\d+)\.)?(?:function\.)?(\w+)$/;
const NO_CONTENT =
  "its GenAI spans hold no messages or tool arguments. Turn on the instrumentation's capture of content";

/** OTLP JSON: spans and log records in the GenAI conventions. */
export const openTelemetry: LogFormat = {
  recognises: (record) => Array.isArray(record.resourceSpans ?? record.resourceLogs ?? record.resourceMetrics),

  open: (listener) => (record) => {
    const under = (resources: unknown, scopes: string, items: string) =>
      objectsIn(resources).flatMap((resource) =>
        objectsIn(resource[scopes]).flatMap((scope) => objectsIn(scope[items])),
      );
    // A span is exported when it ends, so a batch is in no useful order.
    const startOf = (span: JsonObject) => String(span.startTimeUnixNano).padStart(20, "0");
    const spans = under(record.resourceSpans, "scopeSpans", "spans").sort((a, b) => byText(startOf(a), startOf(b)));
    for (const span of [...spans, ...under(record.resourceLogs, "scopeLogs", "logRecords")]) readSpan(span, listener);
  },
};

function readSpan(span: JsonObject, listener: LogListener): void {
  const attributes = fieldsOf(span.attributes);
  const id = stringOf(attributes["gen_ai.conversation.id"] ?? span.traceId);
  if (id) listener.conversation(id);
  const messages = [span, ...objectsIn(span.events)].flatMap((part) =>
    messagesOf(part, part === span ? attributes : fieldsOf(part.attributes)),
  );
  for (const message of messages) readMessage(message, listener);
  const { "gen_ai.tool.name": name, "gen_ai.tool.call.id": callId = span.spanId } = attributes;
  const args = attributes["gen_ai.tool.call.arguments"] ?? attributes.tool_arguments;
  const result = attributes["gen_ai.tool.call.result"] ?? attributes.tool_response;
  if (typeof name === "string" && (args ?? result) !== undefined) {
    const hasFailed = "error.type" in attributes || (isObject(span.status) && /2|ERROR/.test(String(span.status.code)));
    listener.call({ id: stringOf(callId), name, args: args ?? {} });
    listener.result(
      stringOf(callId),
      textOf(typeof result === "string" && result.startsWith('"') ? parsed(result) : result),
      hasFailed,
    );
  } else if (messages.length === 0 && Object.keys(attributes).some((key) => key.startsWith("gen_ai.")))
    listener.lacks(NO_CONTENT);
}

const parsed = (value: unknown) => (typeof value === "string" ? (tryParseJson(value) ?? value) : value);

/** The messages of a span, an event or a log record. One that was cut to a length limit is no JSON, and is read as text. */
function messagesOf(part: JsonObject, attributes: JsonObject): JsonObject[] {
  const listed = (key: string, role: string) => {
    const value = parsed(attributes[`gen_ai.${key}`]);
    if (value === undefined) return [];
    return typeof value === "string" || role === "system"
      ? [{ role, content: value }]
      : objectsIn(value).map((one) => ({ role, ...one }));
  };
  const [isEvent, role = "assistant"] =
    MESSAGE_EVENT.exec(stringOf(part.eventName ?? attributes["event.name"] ?? part.name)) ?? [];
  const body = isEvent ? (parsed(plainOf(part.body)) ?? attributes) : undefined;
  return [
    ...listed("system_instructions", "system"),
    ...listed("input.messages", "user"),
    ...listed("prompt", "user"),
    ...indexedMessages(attributes),
    ...objectsIn(body).map((one) => ({ role, ...objectsIn(parsed(one.message) ?? one)[0] })),
    ...listed("output.messages", "assistant"),
    ...listed("completion", "assistant"),
  ];
}

function indexedMessages(attributes: JsonObject): JsonObject[] {
  const messages = new Map<number, JsonObject & { calls: Record<string, JsonObject> }>();
  for (const [key, value] of Object.entries(attributes)) {
    const [, side, index, call, field] = INDEXED.exec(key) ?? [];
    if (field === undefined || field === "calls") continue;
    const order = Number(index) + (side === "completion" ? 1e9 : 0);
    const message = messages.get(order) ?? { role: side === "completion" ? "assistant" : "user", calls: {} };
    if (call === undefined) message[field] = value;
    else message.calls[call] = { ...message.calls[call], [field]: value };
    messages.set(order, message);
  }
  return [...messages]
    .sort(([a], [b]) => a - b)
    .map(([, { calls, ...message }]) => ({ ...message, tool_calls: Object.values(calls) }));
}

function fieldsOf(pairs: unknown): JsonObject {
  return Object.fromEntries(objectsIn(pairs).map(({ key, value }) => [key, plainOf(value)]));
}

/** What an OTLP `AnyValue` stands for. */
function plainOf(value: unknown): unknown {
  if (!isObject(value)) return value;
  const { arrayValue, kvlistValue } = value;
  if (isObject(arrayValue)) return objectsIn(arrayValue.values).map(plainOf);
  return isObject(kvlistValue) ? fieldsOf(kvlistValue.values) : Object.values(value)[0];
}
