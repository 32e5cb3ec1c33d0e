import type { ImportResult } from "../../api/import.js";
import { EXIT } from "../../core/errors.js";
import { plural, thousands } from "../../core/text.js";
import { defineCommand, positionals } from "../command.js";
import { ARM_FLAG } from "../flags.js";
import { commandLine, print, tell } from "../terminal.js";

export function tellFileRead(file: string, { added, known }: ImportResult): void {
  tell(`${file}: ${plural(added + known, "trace")} read`);
}

export function printImport({ added, known, differing }: ImportResult, db: string | undefined): void {
  print(`Imported ${plural(added, "trace")}; ${thousands(known)} already there.`);
  if (differing > 0)
    print(`${thousands(differing)} came with other labels than the rules give. See: ${commandLine(["relabel"], db)}`);
  print(`Next: ${commandLine(["reproduce"], db)}`);
}

export const importCommand = defineCommand({
  usage: "import <paths..>",
  describe: "Import files or folders of traces, MCPHunt's or ours, or merge databases: all, or none",
  flags: ARM_FLAG,
  async run(given) {
    const { importTraces } = await import("../../api/import.js");
    printImport(
      await importTraces({ ...given, paths: positionals(given, "paths"), onWarning: tell, onFile: tellFileRead }),
      given.db,
    );
    return EXIT.done;
  },
});
