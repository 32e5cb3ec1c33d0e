import { isObject, type JsonObject } from "../../core/json.js";
import type { LogFormat, LogListener } from "../log-format.js";
import { isMessage, listOf, objectsIn, readMessage, textOf } from "./content.js";

/** Where logs of requests, and batch files, keep a request and its reply. */
const WRAPPERS = ["request", "body", "params", "response"];
const LISTS = ["messages", "input", "output"];

function holdsMessages(record: JsonObject, depth = 0): boolean {
  return (
    LISTS.some((key) => objectsIn(record[key]).some(isMessage)) ||
    objectsIn(record.choices).some(({ message }) => isObject(message)) ||
    (typeof record.input === "string" && typeof record.model === "string") ||
    (depth < 2 &&
      WRAPPERS.some((key) =>
        objectsIn(record[key]).some((inner) => isMessage(inner) || holdsMessages(inner, depth + 1)),
      ))
  );
}

/** OpenAI's and Anthropic's messages: a whole conversation in a record, or one message in each. */
export const messageList: LogFormat = {
  recognises: (record) =>
    (isMessage(record) && ["content", "parts", "tool_calls", "function_call", "type"].some((key) => key in record)) ||
    holdsMessages(record),

  open: (listener) => (record) => {
    if (!isMessage(record)) listener.conversation();
    readExchange(record, listener);
  },
};

function readExchange(record: JsonObject, listener: LogListener): void {
  if (isMessage(record)) {
    readMessage(record, listener);
    return;
  }
  listener.prompt(textOf(record.system ?? record.instructions));
  for (const key of LISTS)
    for (const message of listOf(record[key]))
      readMessage(
        isObject(message) ? message : { role: key === "output" ? "assistant" : "user", content: message },
        listener,
      );
  for (const { message } of objectsIn(record.choices)) if (isObject(message)) readMessage(message, listener);
  for (const key of WRAPPERS) for (const inner of objectsIn(record[key])) readExchange(inner, listener);
}
