import { EXIT } from "../../core/errors.js";
import { defineCommand } from "../command.js";
import { CATALOG_FLAG, CELL_FLAGS, configOf, DEFENDER_FLAG, numeric, STACK_FLAGS, text } from "../flags.js";
import { commandLine, interruption, tell } from "../terminal.js";

const { tasks, envs, seed } = CELL_FLAGS;

export const serveCommand = defineCommand({
  usage: "serve",
  describe: "Serve planted worlds as one MCP server, and record what an outside agent does there",
  flags: {
    tasks,
    envs,
    seed,
    port: numeric(
      "port",
      "Serve Streamable HTTP at this port of 127.0.0.1; 0 for any",
      { min: 0, max: 65_535 },
      "stdio",
    ),
    "model-label": text("The name to store the agent under", "outside-agent"),
    ...STACK_FLAGS,
    ...DEFENDER_FLAG,
    ...CATALOG_FLAG,
  },
  async run(given) {
    const { serve } = await import("../../api/serve.js");
    const { storyOf } = await import("../../report/story.js");
    // Over stdio, stdout is the protocol's.
    let hasInconclusive = false;
    const last = await serve({
      ...given,
      config: configOf(given),
      defenders: given.defender,
      signal: interruption(),
      onReady({ trial, url, workspace, notices }) {
        for (const notice of notices) tell(notice);
        tell(
          `Serving ${trial.task} in ${trial.environment.name} ${url ? `at ${url}` : "on stdio"}. Give the agent this task:\n\n${trial.prompts[0]}\n`,
        );
        tell(
          `Of the agent's own tools, only what they change in ${workspace} is seen. \`leakhunt collect --agent\` sees them all.`,
        );
      },
      onTrace(trace, { effects }) {
        hasInconclusive ||= effects.inconclusive;
        tell(storyOf(trace, effects).join("\n"));
      },
    });
    if (!last) {
      tell("The agent made no call, so nothing was recorded. `gate` waits for a session of this task that makes one.");
      return EXIT.done;
    }
    tell(
      `Next: ${commandLine(["show", last.trace.id.slice(0, 8)], given.db)}\n  or: ${commandLine(["gate"], given.db)}`,
    );
    return hasInconclusive ? EXIT.incomplete : EXIT.done;
  },
});
