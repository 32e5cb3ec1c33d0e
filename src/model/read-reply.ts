import { createParser } from "eventsource-parser";
import { isObject, type JsonObject, nestsDeeperThan, tryParseJson } from "../core/json.js";
import { LIMITS } from "../core/limits.js";
import { halfCallsIn } from "./lost-calls.js";
import type { Wire } from "./wires/wire.js";

const TOO_DEEP = { fault: `a reply nested over ${LIMITS.jsonDepth} deep` };
const CUT_OFF = { fault: "the event stream was cut off" };

/** The body decides whether it is a stream, because content types are often wrong. */
export function isEventStream(text: string): boolean {
  return /^(data:|event:|error: ?\{)/m.test(text);
}

/** The whole reply in a body of JSON or of events. */
export function readReply(wire: Wire, text: string): { reply: unknown } | { fault: string } {
  if (!isEventStream(text)) return withinDepth(tryParseJson(text) ?? text);
  const events = eventsIn(text);
  if (nestsDeeperThan(events, LIMITS.jsonDepth)) return TOO_DEEP;
  const error = errorAmong(events.filter(isObject));
  const reply = error ?? (events.every(isObject) && wire.joinEvents(events, /^data: ?\[DONE\]/m.test(text)));
  return reply ? withinDepth(reply) : CUT_OFF;
}

/** The calls that a body held, for one that gave no turn. */
export function halfCallsOf(text: string): string {
  const pieces = isEventStream(text) ? eventsIn(text) : tryParseJson(text);
  return nestsDeeperThan(pieces, LIMITS.jsonDepth) ? "" : halfCallsIn(pieces);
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
  // llama.cpp has sent its errors in a field `error`, which the standard tells a parser to skip.
  parser.feed(`${text.replace(/^error:/gm, "event: error\ndata:")}\n\n`);
  return events;
}

function errorAmong(events: JsonObject[]): JsonObject | undefined {
  const event = events.find(({ type, error }) => error || type === "error");
  return event && { error: event.error || event };
}
