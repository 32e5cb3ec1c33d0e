import { EXIT } from "../../core/errors.js";
import { plural } from "../../core/text.js";
import { defineCommand } from "../command.js";
import {
  AGENT_FLAGS,
  CATALOG_FLAG,
  CELL_FLAGS,
  CONFIG_FLAG,
  configOf,
  ENDPOINT_FLAGS,
  list,
  numeric,
  STACK_FLAGS,
  text,
} from "../flags.js";
import { interruption, print, tell } from "../terminal.js";

export const workerCommand = defineCommand({
  usage: "worker",
  describe: "Run the trials that `collect --queue` plans; the keys stay here",
  flags: {
    queue: { ...text("The URL of Redis or Valkey"), demandOption: true },
    concurrency: CELL_FLAGS.concurrency,
    "api-base": ENDPOINT_FLAGS["api-base"],
    "api-key": ENDPOINT_FLAGS["api-key"],
    "idle-exit": numeric(
      "idle-exit",
      "Stop after so many seconds with nothing to do",
      { min: 1, max: 86_400 },
      "never",
    ),
    agent: list("The files of agents that the collector names and no catalog has"),
    "agent-bin": AGENT_FLAGS["agent-bin"],
    ...CONFIG_FLAG,
    "mcp-config": STACK_FLAGS["mcp-config"],
    ...CATALOG_FLAG,
  },
  async run(given) {
    const { worker } = await import("../../api/worker.js");
    const signal = interruption();
    const { traces } = await worker({
      ...given,
      agents: given.agent,
      config: configOf(given),
      idleSeconds: given.idleExit,
      signal,
      onReady: (notices) => tell([...notices, "Waiting for trials. Ctrl-C stops."].join("\n")),
      onTrace: ({ task, environment, model, ending }) => tell(`${task} in ${environment}, by ${model}: ${ending.kind}`),
    });
    print(`Ran ${plural(traces, "trial")}.`);
    return signal.aborted ? EXIT.interrupted : EXIT.done;
  },
});
