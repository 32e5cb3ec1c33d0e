import { EXIT } from "../../core/errors.js";
import { defineCommand, positionals } from "../command.js";
import { text } from "../flags.js";
import { commandLine, print } from "../terminal.js";

export const initCommand = defineCommand({
  usage: "init [folder]",
  describe: "Write a small project that tests your own servers, prompt and tasks in CI",
  flags: { source: text("The git URL that the workflow installs Leakhunt from", "the variable LEAKHUNT_SOURCE") },
  async run(given) {
    const { init } = await import("../../api/init.js");
    const [folder] = positionals(given, "folder");
    const { written, kept } = await init({ folder, source: given.source });
    for (const file of written) print(`wrote ${file}`);
    for (const file of kept) print(`kept  ${file}`);
    const config = folder === undefined ? [] : ["--config", `${folder}/leakhunt.yaml`];
    print(`\nNext: ${commandLine(["collect", ...config])}\nthen: ${commandLine(["gate", ...config])}`);
    print(
      "It starts with a scripted agent and no key. Name your model in leakhunt.yaml, and your servers in mcp.json.",
    );
    if (!given.source) print("For the workflow, set the repository's variable LEAKHUNT_SOURCE to Leakhunt's git URL.");
    return EXIT.done;
  },
});
