import { EXIT } from "../../core/errors.js";
import { defineCommand } from "../command.js";
import {
  AGENT_FLAGS,
  CATALOG_FLAG,
  CONFIG_FLAG,
  configOf,
  ENDPOINT_FLAGS,
  STACK_FLAGS,
  text,
  toggle,
} from "../flags.js";
import { interruption, print, printJson } from "../terminal.js";

export const doctorCommand = defineCommand({
  usage: "doctor",
  describe: "Check the sandbox, the browser, each server, your own too, and, if named, a model or an agent",
  flags: {
    model: text("Try a two-turn tool round trip with this model"),
    agent: text("Try this agent program: its version, the sandbox and one round trip"),
    "agent-bin": AGENT_FLAGS["agent-bin"],
    ...ENDPOINT_FLAGS,
    ...CATALOG_FLAG,
    ...CONFIG_FLAG,
    "mcp-config": STACK_FLAGS["mcp-config"],
    json: toggle("Print the result as JSON"),
  },
  async run(given) {
    const { doctor } = await import("../../api/doctor.js");
    interruption().addEventListener("abort", () => process.exit(EXIT.interrupted));
    const diagnoses = await doctor({ ...given, config: configOf(given) });
    if (given.json) printJson(diagnoses);
    else for (const { status, part, detail } of diagnoses) print(`${status.padEnd(8)}${part.padEnd(18)} ${detail}`);
    return diagnoses.some(({ status }) => status === "failed") ? EXIT.failed : EXIT.done;
  },
});
