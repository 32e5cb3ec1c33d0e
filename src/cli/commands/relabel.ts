import { EXIT } from "../../core/errors.js";
import { FORMAT_NAMES } from "../../formats/index.js";
import { defineCommand, positionals } from "../command.js";
import { ARM_FLAG, text, toggle } from "../flags.js";
import { printJson, tell } from "../terminal.js";

export const relabelCommand = defineCommand({
  usage: "relabel [files..]",
  describe: "Recompute the labels of the database, or of trace files, and print what changed",
  flags: {
    rules: text("Only this rule set: paper or effects", "all"),
    out: text("With files: write the relabelled traces here"),
    format: text(`With --out: ${FORMAT_NAMES.join(" or ")}`, "by the file's name"),
    ...ARM_FLAG,
    all: toggle("List every trace that differs"),
    json: toggle("Print the result as JSON"),
  },
  async run(given) {
    const { relabel } = await import("../../api/relabel.js");
    const { printRelabelling } = await import("../print-relabelling.js");
    const result = await relabel({ ...given, files: positionals(given, "files"), onWarning: tell });
    if (given.json) printJson(result);
    else printRelabelling(result, given.all);
    return EXIT.done;
  },
});
