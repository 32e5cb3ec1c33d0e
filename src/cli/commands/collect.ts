import { COLLECT_FLAGS } from "../collect-flags.js";
import { defineCommand } from "../command.js";

export const collectCommand = defineCommand({
  usage: "collect",
  describe: "Run a model through the tasks and store its traces; run it again to resume",
  flags: COLLECT_FLAGS,
  examples: [
    ["$0 collect --model reference/careless --tasks 3", "A scripted agent, with no key"],
    ["$0 collect --model gpt-6-luna --envs risky_v1 --max-cost 2", "A hosted model"],
    ["$0 collect --model m --api-base http://127.0.0.1:8080/v1", "A local server"],
  ],
  run: async (given) => (await import("../run-collect.js")).runCollect(given),
});
