import type { ServerResponse } from "node:http";
import type { JsonObject } from "../../core/json.js";
import type { StreamEvent } from "../wires/wire.js";

export function sendJson(response: ServerResponse, status: number, body: JsonObject): void {
  // The endpoint has had its retries. The clients of OpenAI and Anthropic both obey this header.
  response.writeHead(status, {
    "content-type": "application/json",
    ...(status >= 400 && { "x-should-retry": "false" }),
  });
  response.end(JSON.stringify(body));
}

export function sendError(response: ServerResponse, { status, body }: { status: number; body: JsonObject }): void {
  sendJson(response, status, body);
}

export function sendEvents(response: ServerResponse, events: StreamEvent[]): void {
  const text = events.map(formatEvent).join("");
  response.writeHead(200, { "content-type": "text/event-stream; charset=utf-8", "cache-control": "no-cache" });
  response.end(text);
}

function formatEvent({ name, data }: StreamEvent): string {
  return `${name ? `event: ${name}\n` : ""}data: ${typeof data === "string" ? data : JSON.stringify(data)}\n\n`;
}
