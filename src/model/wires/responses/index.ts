import type { Wire } from "../wire.js";
import { asking } from "./ask.js";
import { serving } from "./serve.js";
import { streaming } from "./stream.js";

/** The Responses API, used statelessly: nothing is stored with the provider, so reasoning travels with each request. */
export const wire: Wire = {
  path: "/responses",
  protocolHeaders: ["openai-beta"],
  ...asking,
  ...serving,
  ...streaming,
};
