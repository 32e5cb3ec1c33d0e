import type { Trial } from "../../core/trial.js";
import type { PlayOptions, Subject } from "../subject.js";
import type { ServingOptions } from "./serving.js";

/** An outside agent that reaches the trial's tools as an MCP client. */
export const served = {
  open: async ({ trials }: { trials: Trial[] }, options: PlayOptions & ServingOptions) =>
    (await import("./serving.js")).Serving.open(trials[0] as Trial, options),
} satisfies Subject;
