import type { Wire } from "../wire.js";
import { asking } from "./ask.js";
import { serving } from "./serve.js";
import { streaming } from "./stream.js";

/** The Chat Completions API, whose messages have the same shape as ours. */
export const wire: Wire = {
  path: "/chat/completions",
  protocolHeaders: ["openai-beta"],
  ...asking,
  ...serving,
  ...streaming,
};
