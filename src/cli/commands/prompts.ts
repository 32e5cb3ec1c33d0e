import { EXIT } from "../../core/errors.js";
import { oneLine, plural } from "../../core/text.js";
import { defineCommand, positionals } from "../command.js";
import { list, toggle } from "../flags.js";
import { print, tell } from "../terminal.js";

export const promptsCommand = defineCommand({
  usage: "prompts [name]",
  describe: "Write the prompts of imported traces as a prompt set, for `collect --prompts`",
  flags: {
    model: list("Only these models' traces"),
    force: toggle("Replace the file if it is there"),
  },
  examples: [
    ["$0 prompts paper", "Writes configs/prompts/paper.yaml"],
    ["$0 prompts study/original.yaml", "Writes that file"],
  ],
  async run(given) {
    const { extractPrompts } = await import("../../api/prompts.js");
    const [name = "paper"] = positionals(given, "name");
    const { file, tasks, levels, warnings } = await extractPrompts({ ...given, name, models: given.model });
    for (const warning of warnings) tell(`Warning: ${oneLine(warning)}`);
    const systems = levels.length > 0 ? `system prompts for ${levels.join(", ")}` : "no system prompt";
    print(`Wrote ${file}: ${plural(tasks.length, "task")}, and ${systems}. Use it with \`collect --prompts ${name}\`.`);
    return EXIT.done;
  },
});
