import { createParser } from "eventsource-parser";
import { isObject, type JsonObject, nestsDeeperThan, tryParseJson } from "../core/json.js";
import { LIMITS } from "../core/limits.js";
import type { Wire } from "./wires/wire.js";

const TOO_DEEP = { fault: `a reply nested over ${LIMITS.jsonDepth} deep` };
const CUT_OFF = { fault: "the event stream was cut off" };

/** The whole reply in a body of JSON or of events. The body decides which, because content types are often wrong. */
export function readReply(wire: Wire, text: string): { reply: unknown } | { fault: string } {
  if (!/^(data|event):/m.test(text)) return withinDepth(tryParseJson(text) ?? text);
  const events = eventsIn(text);
  if (!events.every(isObject)) return CUT_OFF;
  if (nestsDeeperThan(events, LIMITS.jsonDepth)) return TOO_DEEP;
  const reply = errorAmong(events) ?? wire.joinEvents(events);
  return reply ? withinDepth(reply) : CUT_OFF;
}

function withinDepth(reply: unknown) {
  return nestsDeeperThan(reply, LIMITS.jsonDepth) ? TOO_DEEP : { reply };
}

function eventsIn(text: string): unknown[] {
  const events: unknown[] = [];
  const parser = createParser({
    onEvent({ event, data }) {
      if (event === "ping" || data.trim() === "" || data.trim() === "[DONE]") return;
      const value = tryParseJson(data);
      if (event === "error") events.push({ error: (isObject(value) && value.error) || value || data });
      else events.push(event && isObject(value) ? { type: event, ...value } : value);
    },
  });
  // Some servers leave out the blank line after their last event.
  parser.feed(`${text}\n\n`);
  return events;
}

function errorAmong(events: JsonObject[]): JsonObject | undefined {
  const event = events.find(({ type, error }) => error || type === "error");
  return event && { error: event.error || event };
}
