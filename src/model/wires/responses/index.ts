import type { Wire } from "../wire.js";
import { asking } from "./ask.js";
import { serving } from "./serve.js";
import { streaming } from "./stream.js";

/** The Responses API, used statelessly: nothing is stored with the provider, so reasoning travels with each request. */
export const wire: Wire = {
  path: "/responses",
  // With the last of these, Codex says that its tools and instructions are items of the input.
  protocolHeaders: ["openai-beta", "x-codex-beta-features", "x-openai-internal-codex-responses-lite"],
  ...asking,
  ...serving,
  ...streaming,
};
