import type { Subject } from "../subject.js";

/** An agent program, such as Claude Code, that runs in the trial's sandbox and reaches its model through our bridge. */
export const agentProcess: Subject = {
  open: async ({ models }, options) => (await import("./player.js")).openAgents(models, options),
};
