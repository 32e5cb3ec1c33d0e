import { EXIT } from "../../core/errors.js";
import { defineCommand, positionals } from "../command.js";
import { text, toggle } from "../flags.js";
import { interruption } from "../terminal.js";

export const initCommand = defineCommand({
  usage: "init [folder]",
  describe: "Write a project that tests your own servers, prompt and tasks in CI",
  flags: {
    from: text("Your MCP client's config: write a stand-in for each server, and tasks that reach its tools"),
    refresh: toggle("Save the project's tool lists anew from the real servers, and write tasks for new sinks"),
    source: text("The git URL that the workflow installs Leakhunt from", "the variable LEAKHUNT_SOURCE"),
  },
  examples: [["$0 init leaks --from .mcp.json", "A gate for your servers, with no model or account"]],
  async run(given) {
    const { init } = await import("../../api/init.js");
    const { printInit } = await import("../print-init.js");
    interruption().addEventListener("abort", () => process.exit(EXIT.interrupted));
    const [folder] = positionals(given, "folder");
    const options = { folder, source: given.source, from: given.from, refresh: given.refresh };
    const result = await init(options);
    printInit(result, options);
    return EXIT.done;
  },
});
