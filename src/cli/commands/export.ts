import { EXIT } from "../../core/errors.js";
import { plural } from "../../core/text.js";
import { FORMAT_NAMES } from "../../formats/index.js";
import { defineCommand } from "../command.js";
import { FILTER_FLAGS, text, toggle } from "../flags.js";
import { print, tell } from "../terminal.js";

export const exportCommand = defineCommand({
  usage: "export",
  describe: "Write the database's traces to a file",
  flags: {
    out: { ...text("The file to write; .gz compresses it"), demandOption: true },
    format: text(`${FORMAT_NAMES.join(" or ")}; jsonl is ours, and lossless`, "mcphunt for .json, else jsonl"),
    ...FILTER_FLAGS,
    sanitize: toggle("Remove host paths, user and host names and real keys; fail if a label would change"),
    redact: { ...text("More text to remove; implies --sanitize"), array: true },
    croissant: text("Also write Croissant metadata to this file"),
    license: text("The licence that the metadata states", "CC BY 4.0"),
  },
  async run(given) {
    const { exportTraces } = await import("../../api/export.js");
    const { traces, format } = await exportTraces({ ...given, models: given.model });
    const say = given.out === "/dev/stdout" ? tell : print;
    say(`Exported ${plural(traces, "trace")} to ${given.out} as ${format}.`);
    if (given.sanitize || given.redact)
      say("Sanitized. Each trace was labelled before and after, and no label changed.");
    return EXIT.done;
  },
});
