import type { Wire } from "../wire.js";
import { asking } from "./ask.js";
import { serving } from "./serve.js";
import { streaming } from "./stream.js";

/** Anthropic's Messages API. */
export const wire: Wire = {
  path: "/messages",
  // Anthropic's own clients take a base URL without /v1, so providers often print it that way.
  url(baseUrl) {
    const base = baseUrl.replace(/(\/messages)?\/*$/, "");
    return /\/v\d+\w*$/.test(new URL(base).pathname) ? `${base}/messages` : `${base}/v1/messages`;
  },
  headers: (key) => ({ authorization: null, "x-api-key": key ?? null, "anthropic-version": "2023-06-01" }),
  protocolHeaders: ["anthropic-version", "anthropic-beta"],
  requiredFields: ["max_tokens"],
  ...asking,
  ...serving,
  ...streaming,
};
