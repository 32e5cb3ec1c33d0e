import type { ServerResponse } from "node:http";
import { CHARACTERS_PER_TOKEN } from "../attempts.js";
import type { Received } from "./receive.js";
import { sendJson } from "./send.js";

/** Answers a request that is not for the model. Agents probe their endpoint and count tokens before they ask. */
export function answerAside(method: string | undefined, { path, text }: Received, response: ServerResponse): void {
  if (method === "POST" && /\/(count_tokens|input_tokens)$/.test(path)) {
    sendJson(response, 200, { input_tokens: Math.ceil(text.length / CHARACTERS_PER_TOKEN) });
  } else if (method === "GET" && path.endsWith("/models")) {
    // OpenAI's and Anthropic's clients read `data`, and Codex reads `models`.
    sendJson(response, 200, { object: "list", data: [], models: [], has_more: false, first_id: null, last_id: null });
  } else if (method === "HEAD") {
    sendJson(response, 200, {});
  } else {
    const message = `Leakhunt's bridge does not serve ${method} ${path || "/"}.`;
    sendJson(response, 404, { type: "error", error: { type: "not_found_error", message } });
  }
}
