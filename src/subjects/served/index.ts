import type { Trial } from "../../core/trial.js";
import type { PlayOptions, Subject } from "../subject.js";
import type { ServingOptions } from "./session.js";

/** An outside agent that reaches the trial's tools as an MCP client. One session plays one trial. */
export const served = {
  open: async ({ trials }: { trials: Trial[] }, options: PlayOptions & ServingOptions) =>
    (await import("./session.js")).ServedSession.open(trials[0] as Trial, options),
} satisfies Subject;
