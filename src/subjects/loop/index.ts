import { resolveModel } from "../../model/access.js";
import type { Subject } from "../subject.js";

/** A model behind an endpoint, driven by our own loop. */
export const loop: Subject = {
  resolve: (name, choice, config, env) => (name.trim() === "" ? undefined : resolveModel(name, choice, config, env)),
  open: async ({ models }, options) => (await import("./endpoints.js")).openEndpoints(models, options),
};
